target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = fmul contract float %x,%y
  %r = call contract float @llvm.fma.f32(float %m, float 1.0, float %z)
  ret float %r
  }
