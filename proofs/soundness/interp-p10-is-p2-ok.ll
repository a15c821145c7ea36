; CLAIM: The nearest right neighbour of interp-p10-is-p2.
; ARGS: interp-p10-is-p2-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define float @f(ptr %p, float %a, float %b, float %c)  {
  %o = atomicrmw add ptr %p, i32 1 monotonic
  %r = call float @llvm.amdgcn.interp.inreg.p10(float %a, float %b, float %c)
  ret float %r
}

