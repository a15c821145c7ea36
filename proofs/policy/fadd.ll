; gfx1201 has waves of 32, and gets the iterative scan. gfx942 has waves of 64, and gets the DPP scan.

; CLAIM: Every path is wrong as it is. Leave to reassociate is all that it lacks.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201
; EXPECT: uniform=illegal uniform_used=illegal divergent=illegal divergent_used=illegal
; NEEDS: reassoc

; CLAIM: The same holds for DPP in wave64.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942
; EXPECT: uniform=illegal uniform_used=illegal divergent=illegal divergent_used=illegal
; NEEDS: reassoc

; CLAIM: Leave for everything but reassociation does not help.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --allow nsz,nnan,ninf,ftz
; EXPECT: uniform=illegal divergent=illegal

; CLAIM: The returned values can be wrong where memory is right: the third lane gets 2^24 + 4, not 2^24 + 2.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --lanes 3 --assume 'mem == 2**24 - 1 and v == 2'
; EXPECT: uniform=legal uniform_used=illegal

; CLAIM: No opt-in is needed for integers up to 255 in size, while the total stays 32 operands short of 2^24.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'isinteger(mem) and isinteger(v) and abs(v) <= 255 and abs(mem) <= 2**24 - 32*255'
; EXPECT: legal

; CLAIM: In wave64 it must stay 64 operands short.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942 --assume 'isinteger(mem) and isinteger(v) and abs(v) <= 255 and abs(mem) <= 2**24 - 64*255'
; EXPECT: legal

; CLAIM: The room may be shared out otherwise: operands up to 2^18, and a total up to 2^23.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'isinteger(mem) and isinteger(v) and abs(v) <= 2**18 and abs(mem) <= 2**23'
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @uniform(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret void
}

define float @uniform_used(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define void @divergent(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret void
}

define float @divergent_used(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
