; CLAIM: Exact sums do not settle the sign of zero: -0 - (1 + -1) is -0.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --assume 'isinteger(mem) and isinteger(v) and abs(mem) <= 1000 and abs(v) <= 1000'
; EXPECT: illegal

; CLAIM: Positive operands cannot cancel.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --assume 'isinteger(mem) and isinteger(v) and abs(mem) <= 1000 and 0 < v <= 1000'
; EXPECT: legal

; CLAIM: Nor does it matter if memory is never -0.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=iterative>' --mcpu gfx1201 --assume 'isinteger(mem) and isinteger(v) and 0 < mem <= 1000 and abs(v) <= 1000'
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define float @merged(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
