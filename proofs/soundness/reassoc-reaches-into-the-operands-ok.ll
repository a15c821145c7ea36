; CLAIM: Without the flag, the merged add is a sum of the same terms.
; ARGS: --allow reassoc
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define  void @src(ptr addrspace(1) %p, float %a, float %b, float %c, float %d)  "target-cpu"="gfx1201"  {
entry:
  %x = fadd reassoc float %a, %b
  %y = fsub reassoc float %c, %b
  %o1 = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  %o2 = atomicrmw fadd ptr addrspace(1) %p, float %y monotonic
  ret void
}
define  void @tgt(ptr addrspace(1) %p, float %a, float %b, float %c, float %d)  "target-cpu"="gfx1201"  {
entry:
  %x = fadd reassoc float %a, %b
  %y = fsub reassoc float %c, %b
  %w = fadd float %x, %y
  %o = atomicrmw fadd ptr addrspace(1) %p, float %w monotonic
  ret void
}

