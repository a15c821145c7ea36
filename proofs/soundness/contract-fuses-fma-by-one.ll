; CLAIM: Adding contract lets what folds to a multiply fuse with what folds to an add.
; ARGS: contract-fuses-fma-by-one.after.ll
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x,float %y,float %z) {
  %m = fmul  float %x,%y
  %r = call  float @llvm.fma.f32(float %m, float 1.0, float %z)
  ret float %r
  }
