; CLAIM: `reassoc` on a merged add may factor the products that it adds, which is no sum of the same terms.
; ARGS: --allow reassoc
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define  void @src(ptr addrspace(1) %p, float %a, float %b, float %c, float %d)  "target-cpu"="gfx1201"  {
entry:
  %x = fmul reassoc float %a, %b
  %y = fmul reassoc float %a, %c
  %o1 = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  %o2 = atomicrmw fadd ptr addrspace(1) %p, float %y monotonic
  ret void
}
define  void @tgt(ptr addrspace(1) %p, float %a, float %b, float %c, float %d)  "target-cpu"="gfx1201"  {
entry:
  %x = fmul reassoc float %a, %b
  %y = fmul reassoc float %a, %c
  %w = fadd reassoc float %x, %y
  %o = atomicrmw fadd ptr addrspace(1) %p, float %w monotonic
  ret void
}

