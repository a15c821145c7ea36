; CLAIM: Adding contract lets what folds to a multiply fuse with what folds to an add.
; ARGS: contract-fuses-the-add-of-fmuladd.after.ll
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = fmul  float %x,%y
  %r = call  float @llvm.fmuladd.f32(float %z, float 1.0, float %m)
  ret float %r
  }
