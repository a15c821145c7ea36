; CLAIM: A counter of ones is safe up to 2^24 - 31 in wave32, one past the exactness lemma.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=iterative>' --mcpu gfx1201 --assume 'isinteger(mem) and 0 <= mem <= 2**24 - 31 and v == 1'
; EXPECT: legal

; CLAIM: From 2^24 - 30 it fails, with all 32 lanes.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=iterative>' --mcpu gfx1201 --assume 'isinteger(mem) and 0 <= mem <= 2**24 - 30 and v == 1'
; EXPECT: illegal

target triple = "amdgcn-amd-amdhsa"

define float @merged(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
