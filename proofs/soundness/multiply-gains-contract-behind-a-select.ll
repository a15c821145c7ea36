; CLAIM: A multiply may not gain `contract` because another one that may reach the same add has it.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h, i1 %c) {
  %m = fmul float %f, %g
  %n = fmul contract float %h, %h
  %t = select i1 %c, float %m, float %n
  %s = fadd contract float %t, %h
  ret float %s
}
define float @tgt(float %f, float %g, float %h, i1 %c) {
  %m = fmul contract float %f, %g
  %n = fmul contract float %h, %h
  %t = select i1 %c, float %m, float %n
  %s = fadd contract float %t, %h
  ret float %s
}
