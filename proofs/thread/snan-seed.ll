; CLAIM: With NaN in v and in memory the target may leave a signalling NaN.
; ARGS: --assume "not issnan(v)" --assume "not issnan(mem)"
; EXPECT: illegal
define void @src(ptr %p, float %v) {
  %r = atomicrmw fmaximumnum ptr %p, float %v monotonic
  ret void
}
define void @tgt(ptr %p, float %v) {
  %x = call float @llvm.maximumnum.f32(float %v, float 0x7FF4000000000000)
  %r = atomicrmw fmaximumnum ptr %p, float %x monotonic
  ret void
}
