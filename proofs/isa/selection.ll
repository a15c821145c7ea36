; Opcodes on which the emulator departs from AMD's pseudocode, held against llc's own choice of them.

; CLAIM: Each of these means what llc selects it for.
; ARGS: --lower amdgcn --mcpu gfx942
; EXPECT: legal

; CLAIM: The same on gfx11.
; ARGS: --lower amdgcn --mcpu gfx1100
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @mad_u24(i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, 16777215
  %y = and i32 %b, 16777215
  %product = mul i32 %x, %y
  %r = add i32 %product, %c
  ret i32 %r
}

define i32 @mul_u24(i32 %a, i32 %b) {
  %x = and i32 %a, 16777215
  %y = and i32 %b, 16777215
  %r = mul i32 %x, %y
  ret i32 %r
}

define i32 @mul_i24(i32 %a, i32 %b) {
  %a24 = trunc i32 %a to i24
  %b24 = trunc i32 %b to i24
  %x = sext i24 %a24 to i32
  %y = sext i24 %b24 to i32
  %r = mul i32 %x, %y
  ret i32 %r
}

define i16 @mad_16(i16 %a, i16 %b, i16 %c) {
  %product = mul i16 %a, %b
  %r = add i16 %product, %c
  ret i16 %r
}

define i16 @max3_i16(i16 %a, i16 %b, i16 %c) {
  %first = call i16 @llvm.smax.i16(i16 %a, i16 %b)
  %r = call i16 @llvm.smax.i16(i16 %first, i16 %c)
  ret i16 %r
}

define i16 @min3_u16(i16 %a, i16 %b, i16 %c) {
  %first = call i16 @llvm.umin.i16(i16 %a, i16 %b)
  %r = call i16 @llvm.umin.i16(i16 %first, i16 %c)
  ret i16 %r
}

define i16 @med3_i16(i16 %a) {
  %first = call i16 @llvm.smax.i16(i16 %a, i16 -5)
  %r = call i16 @llvm.smin.i16(i16 %first, i16 9)
  ret i16 %r
}

define half @fma_f16(half %a, half %b, half %c) {
  %r = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %r
}

define <2 x half> @pk_max_f16(<2 x half> %a, <2 x half> %b) {
  %r = call <2 x half> @llvm.maxnum.v2f16(<2 x half> %a, <2 x half> %b)
  ret <2 x half> %r
}

define i32 @cvt_i32_f32(float %a) {
  %r = fptosi float %a to i32
  ret i32 %r
}

define i32 @cvt_u32_f32(float %a) {
  %r = fptoui float %a to i32
  ret i32 %r
}
