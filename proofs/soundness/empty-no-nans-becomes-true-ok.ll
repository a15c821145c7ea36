; CLAIM: The right neighbour of empty-no-nans-becomes-true.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define float @src(float %a) "no-nans-fp-math" {
  %r = fadd float %a, 1.0
  ret float %r
}
define float @tgt(float %a) "no-nans-fp-math" {
  %r = fadd float %a, 1.0
  ret float %r
}
