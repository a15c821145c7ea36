target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = call contract float @llvm.pow.f32(float %x, float 2.0)
  %r = fadd contract float %m, %z
  ret float %r
  }
