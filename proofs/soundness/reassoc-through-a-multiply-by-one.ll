; CLAIM: reassoc links two sums through an operation that folds away.
; ARGS: reassoc-through-a-multiply-by-one.after.ll
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define float @f(float %a, float %b, float %c) {
  %m = fadd nsz float %a, %b
  %n = fmul float %m, 1.0
  %r = fsub nsz float %n, %a
  ret float %r
}

