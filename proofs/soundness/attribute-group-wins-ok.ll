; CLAIM: The nearest right neighbour of attribute-group-wins.
; ARGS: attribute-group-wins-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define float @f(ptr %p, float %v)  {
  %o = atomicrmw fadd ptr %p, float %v monotonic
  %r = fadd float %o, %v
  ret float %r
}

