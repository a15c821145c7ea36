target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = fmul contract float %x,%y
  %r = call contract float @llvm.fmuladd.f32(float %z, float 1.0, float %m)
  ret float %r
  }
