; CLAIM: The nearest right rewrite: the source has every flag that the target has.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h) {
  %m = fmul contract float %f, %g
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
  %dead = fneg float %h
  ret float %s
}
