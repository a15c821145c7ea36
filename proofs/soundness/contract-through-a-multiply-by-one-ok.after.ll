target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b, float %c) {
  %m = fmul contract float %a, %b
  %n = fmul float %m, 1.0
  %r = fadd float %n, %c
  ret float %r
}

