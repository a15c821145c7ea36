; CLAIM: One NaN has the same bits at each use.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define i32 @src(float %x) {
  ret i32 0
}
define i32 @tgt(float %x) {
  %v = fadd float %x, %x
  %b = bitcast float %v to i32
  %r = xor i32 %b, %b
  ret i32 %r
}

