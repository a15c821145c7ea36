; CLAIM: A multiply may not gain `contract` because another one that may reach the same add has it.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h) {
  %m = fmul float %f, %g
  %n = fmul contract float %h, %h
  %v = insertelement <2 x float> poison, float %m, i32 0
  %w = insertelement <2 x float> %v, float %n, i32 1
  %t = extractelement <2 x float> %w, i32 0
  %s = fadd contract float %t, %h
  ret float %s
}
define float @tgt(float %f, float %g, float %h) {
  %m = fmul contract float %f, %g
  %n = fmul contract float %h, %h
  %v = insertelement <2 x float> poison, float %m, i32 0
  %w = insertelement <2 x float> %v, float %n, i32 1
  %t = extractelement <2 x float> %w, i32 0
  %s = fadd contract float %t, %h
  ret float %s
}
