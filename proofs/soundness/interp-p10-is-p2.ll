; CLAIM: `interp.inreg.p10` and `interp.inreg.p2` are different intrinsics, so the function is not unchanged.
; ARGS: interp-p10-is-p2.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"

define float @f(ptr %p, float %a, float %b, float %c)  {
  %o = atomicrmw add ptr %p, i32 1 monotonic
  %r = call float @llvm.amdgcn.interp.inreg.p10(float %a, float %b, float %c)
  ret float %r
}

