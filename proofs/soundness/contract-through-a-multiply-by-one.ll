; CLAIM: contract lets a product fuse through an operation that folds away.
; ARGS: contract-through-a-multiply-by-one.after.ll
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
define float @f(float %a, float %b, float %c) {
  %m = fmul  float %a, %b
  %n = fmul float %m, 1.0
  %r = fadd  float %n, %c
  ret float %r
}

