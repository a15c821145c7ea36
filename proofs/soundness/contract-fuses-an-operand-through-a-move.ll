; CLAIM: `contract` on a merged add may fuse the product that is its operand, also through a move.
; ARGS: --allow reassoc
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define  void @src(ptr addrspace(1) %p, float %a, float %b, float %c, float %d)  "target-cpu"="gfx1201"  {
entry:
  %x0 = fmul contract float %a, %b
  %x1 = insertelement <2 x float> poison, float %x0, i32 0
  %x = extractelement <2 x float> %x1, i32 0
  %o1 = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  %o2 = atomicrmw fadd ptr addrspace(1) %p, float %c monotonic
  ret void
}
define  void @tgt(ptr addrspace(1) %p, float %a, float %b, float %c, float %d)  "target-cpu"="gfx1201"  {
entry:
  %x0 = fmul contract float %a, %b
  %x1 = insertelement <2 x float> poison, float %x0, i32 0
  %x = extractelement <2 x float> %x1, i32 0
  %w = fadd contract float %x, %c
  %o = atomicrmw fadd ptr addrspace(1) %p, float %w monotonic
  ret void
}

