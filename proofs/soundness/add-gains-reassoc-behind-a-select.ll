; CLAIM: An add may not gain `reassoc` because another one that may reach the same user has it.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h, i1 %c) {
  %m = fadd float %f, %g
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
  ret float %s
}
