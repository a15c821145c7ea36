; CLAIM: "no-nans-fp-math" with no value is false, so ="true" adds a promise.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"

define float @src(float %a) "no-nans-fp-math" {
  %r = fadd float %a, 1.0
  ret float %r
}
define float @tgt(float %a) "no-nans-fp-math"="true" {
  %r = fadd float %a, 1.0
  ret float %r
}
