target triple = "amdgcn-amd-amdhsa"

define float @f(ptr %p, float %a, float %b, float %c)  {
  %o = atomicrmw add ptr %p, i32 1 monotonic
  %r = call float @llvm.amdgcn.interp.inreg.p2(float %a, float %b, float %c)
  ret float %r
}

