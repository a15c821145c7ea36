; CLAIM: An empty denormal-fp-math-f32 means ieee, so dropping it makes floats flush.
; ARGS: empty-f32-denormal-mode.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="" {
  %v = fmul float %x, 2.0
  ret float %v
}
