; CLAIM: Adding contract lets what folds to a multiply fuse with what folds to an add.
; ARGS: contract-fuses-division-by-a-half.after.ll
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = fdiv  float %x, 0.5
  %r = fadd  float %m, %z
  ret float %r
  }
