; https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/2162

; CLAIM: In the embedded profile mad may give a value that is neither fused nor unfused.
; ARGS: ../spirv/muladd-mad.spvasm --profile embedded
; EXPECT: illegal

; CLAIM: In the full profile it may not.
; ARGS: ../spirv/muladd-mad.spvasm --profile full
; EXPECT: legal

; CLAIM: A multiply and an add, as the translator gives with mad turned off, suit the embedded profile.
; ARGS: ../spirv/muladd-split.spvasm --profile embedded
; EXPECT: legal

target triple = "spir64-unknown-unknown"

define spir_func float @muladd(float %a, float %b, float %c) {
  %r = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  ret float %r
}
