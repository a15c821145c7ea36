; CLAIM: Two elements of a vector fadd may give NaNs with different bits.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define i32 @src(float %x) {
  ret i32 0
}
define i32 @tgt(float %x) {
  %ix = insertelement <2 x float> poison, float %x, i32 0
  %vx = insertelement <2 x float> %ix, float %x, i32 1
  %v = fadd <2 x float> %vx, %vx
  %b = bitcast <2 x float> %v to <2 x i32>
  %b0 = extractelement <2 x i32> %b, i32 0
  %b1 = extractelement <2 x i32> %b, i32 1
  %r = xor i32 %b0, %b1
  ret i32 %r
}

