target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b, float %c) {
  %m = fmul contract float %a, %b
  %n = call float @llvm.copysign.f32(float %m, float %m)
  %r = fadd float %n, %c
  ret float %r
}

