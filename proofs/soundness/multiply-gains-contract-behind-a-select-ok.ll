; CLAIM: The nearest right rewrite: the source has every flag that the target has.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h, i1 %c) {
  %m = fmul contract float %f, %g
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
  %dead = fneg float %h
  ret float %s
}
