; CLAIM: The nearest right rewrite: the source has every flag that the target has.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h, i1 %c) {
  %m = fadd reassoc float %f, %g
  %n = fadd reassoc float %h, %g
  %t = select i1 %c, float %m, float %n
  %s = fsub reassoc nsz float %t, %g
  ret float %s
}
define float @tgt(float %f, float %g, float %h, i1 %c) {
  %m = fadd reassoc float %f, %g
  %n = fadd reassoc float %h, %g
  %t = select i1 %c, float %m, float %n
  %s = fsub reassoc nsz float %t, %g
  %dead = fneg float %h
  ret float %s
}
