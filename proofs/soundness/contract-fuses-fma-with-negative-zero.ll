; CLAIM: Adding contract lets what folds to a multiply fuse with what folds to an add.
; ARGS: contract-fuses-fma-with-negative-zero.after.ll
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = call  float @llvm.fma.f32(float %x, float %y, float -0.0)
  %r = fadd  float %m, %z
  ret float %r
  }
