target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = fdiv contract float %x, 0.5
  %r = fadd contract float %m, %z
  ret float %r
  }
