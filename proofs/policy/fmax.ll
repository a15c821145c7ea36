; gfx1201 has waves of 32, and gets the iterative scan. gfx942 has waves of 64, and gets the DPP scan.

; CLAIM: With no signalling NaN, every path is right as it is, quiet NaNs and signed zeros included.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'not issnan(mem) and not issnan(v)'
; EXPECT: legal

; CLAIM: The same holds for DPP in wave64.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942 --assume 'not issnan(mem) and not issnan(v)'
; EXPECT: legal

; CLAIM: With signalling NaNs, only a uniform operand with an unused result is right.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201
; EXPECT: uniform=legal uniform_used=illegal divergent=illegal divergent_used=illegal

; CLAIM: The same holds for DPP in wave64.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942
; EXPECT: uniform=legal uniform_used=illegal divergent=illegal divergent_used=illegal

; CLAIM: A signalling operand can wipe out another lane's 1.0 in the scan, and memory stays 0.0.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --lanes 2 --assume 'mem == 0 and (v == 1 or issnan(v))'
; EXPECT: divergent=illegal

; CLAIM: Quiet operands are not enough where the result is used and memory signals.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'not issnan(v)'
; EXPECT: uniform_used=illegal divergent_used=illegal

; CLAIM: Leave to assume that there are no NaNs makes every path right.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --allow nnan
; EXPECT: legal

; CLAIM: In machine code the operands are quieted, and a CAS loop quiets what it reads.
; ARGS: --function divergent --lower amdgcn --mcpu gfx1201
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @uniform(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v monotonic
  ret void
}

define float @uniform_used(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define void @divergent(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v monotonic
  ret void
}

define float @divergent_used(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
