; CLAIM: Adding contract lets what folds to a multiply fuse with what folds to an add.
; ARGS: contract-fuses-a-square-by-pow.after.ll
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = call  float @llvm.pow.f32(float %x, float 2.0)
  %r = fadd  float %m, %z
  ret float %r
  }
