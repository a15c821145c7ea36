target triple = "amdgcn-amd-amdhsa"
define float @f(float %a, float %b, float %c) {
  %m = fadd reassoc nsz float %a, %b
  %n = fmul float %m, 1.0
  %r = fsub nsz float %n, %a
  ret float %r
}

