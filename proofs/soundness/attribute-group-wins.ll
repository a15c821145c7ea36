; CLAIM: LLVM lets a group override an inline attribute, so the target flushes subnormals.
; ARGS: attribute-group-wins.after.ll
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"

define float @f(ptr %p, float %v)  {
  %o = atomicrmw fadd ptr %p, float %v monotonic
  %r = fadd float %o, %v
  ret float %r
}

