; CLAIM: The nearest right rewrite beside contract-through-a-multiply-by-one.
; ARGS: contract-through-a-multiply-by-one-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b, float %c) {
  %m = fmul  float %a, %b
  %n = fmul float %m, 1.0
  %r = fadd  float %n, %c
  ret float %r
}

