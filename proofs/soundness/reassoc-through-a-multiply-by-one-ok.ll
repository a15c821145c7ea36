; CLAIM: The nearest right rewrite beside reassoc-through-a-multiply-by-one.
; ARGS: reassoc-through-a-multiply-by-one-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define float @f(float %a, float %b, float %c) {
  %m = fadd nsz float %a, %b
  %n = fmul float %m, 1.0
  %r = fsub nsz float %n, %a
  ret float %r
}

