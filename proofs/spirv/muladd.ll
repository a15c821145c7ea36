; CLAIM: In the full profile, mad is fused or a multiply and an add, as fmuladd is.
; ARGS: muladd-mad.spvasm --profile full
; EXPECT: legal

; CLAIM: In the embedded profile, mad may be less accurate than either.
; ARGS: muladd-mad.spvasm --profile embedded
; EXPECT: illegal

; CLAIM: A multiply and an add are an fmuladd in the full profile.
; ARGS: muladd-split.spvasm --profile full
; EXPECT: legal

; CLAIM: They are one in the embedded profile too.
; ARGS: muladd-split.spvasm --profile embedded
; EXPECT: legal

target triple = "spir64-unknown-unknown"
define spir_func float @muladd(float %a, float %b, float %c) {
  %r = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  ret float %r
}
declare float @llvm.fmuladd.f32(float, float, float)
