target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = call contract float @llvm.fma.f32(float %x, float %y, float -0.0)
  %r = fadd contract float %m, %z
  ret float %r
  }
