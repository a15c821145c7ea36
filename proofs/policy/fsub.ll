; gfx1201 has waves of 32, and gets the iterative scan. gfx942 has waves of 64, and gets the DPP scan.

; CLAIM: A uniform fsub needs only reassoc, as fadd does.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201
; EXPECT: uniform=illegal uniform_used=illegal
; NEEDS: reassoc

; CLAIM: A divergent one also loses the sign of a zero.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201
; EXPECT: divergent=illegal divergent_used=illegal
; NEEDS: reassoc,nsz

; CLAIM: A uniform fsub is the same in wave64.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942
; EXPECT: uniform=illegal uniform_used=illegal
; NEEDS: reassoc

; CLAIM: So is a divergent one, by DPP.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942
; EXPECT: divergent=illegal divergent_used=illegal
; NEEDS: reassoc,nsz

; CLAIM: The sign is lost even where all sums are exact: (-0.0 - 1) - -1 is +0.0, but -0.0 - (1 + -1) is -0.0.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'isinteger(mem) and isinteger(v) and abs(v) <= 255 and abs(mem) <= 2**24 - 32*255'
; EXPECT: uniform=legal uniform_used=legal divergent=illegal divergent_used=illegal
; NEEDS: nsz

; CLAIM: With exact sums, that takes a -0.0 in memory.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'isinteger(mem) and isinteger(v) and abs(v) <= 255 and abs(mem) <= 2**24 - 32*255 and bits(mem) != 0x80000000'
; EXPECT: divergent=legal divergent_used=legal

; CLAIM: In wave64, exact sums make a uniform fsub right.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942 --assume 'isinteger(mem) and isinteger(v) and abs(v) <= 255 and abs(mem) <= 2**24 - 64*255'
; EXPECT: uniform_used=legal

; CLAIM: They make a divergent one right unless memory is -0.0.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942 --assume 'isinteger(mem) and isinteger(v) and abs(v) <= 255 and abs(mem) <= 2**24 - 64*255 and bits(mem) != 0x80000000'
; EXPECT: divergent_used=legal

; CLAIM: The lost sign of zero reaches machine code.
; ARGS: --function divergent --allow reassoc --lower amdgcn --mcpu gfx1201
; EXPECT: illegal

target triple = "amdgcn-amd-amdhsa"

define void @uniform(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret void
}

define float @uniform_used(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define void @divergent(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret void
}

define float @divergent_used(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
