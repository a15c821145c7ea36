; https://github.com/taichi-dev/taichi/issues/7735

; CLAIM: A thread's running maximum that starts from the least positive normal beats every negative operand.
; ARGS: --assume 'not isnan(mem) and not isnan(a) and not isnan(b)'
; EXPECT: src_faulty=illegal

; CLAIM: On numbers, it may start from -Inf.
; ARGS: --assume 'not isnan(mem) and not isnan(a) and not isnan(b)'
; EXPECT: src_fixed=legal

define void @src_faulty(ptr %p, float %a, float %b) {
  %x = atomicrmw fmax ptr %p, float %a monotonic
  %y = atomicrmw fmax ptr %p, float %b monotonic
  ret void
}

define void @tgt_faulty(ptr %p, float %a, float %b) {
  %one = call float @llvm.maxnum.f32(float 0x3810000000000000, float %a)
  %both = call float @llvm.maxnum.f32(float %one, float %b)
  %old = atomicrmw fmax ptr %p, float %both monotonic
  ret void
}

define void @src_fixed(ptr %p, float %a, float %b) {
  %x = atomicrmw fmax ptr %p, float %a monotonic
  %y = atomicrmw fmax ptr %p, float %b monotonic
  ret void
}

define void @tgt_fixed(ptr %p, float %a, float %b) {
  %one = call float @llvm.maxnum.f32(float 0xFFF0000000000000, float %a)
  %both = call float @llvm.maxnum.f32(float %one, float %b)
  %old = atomicrmw fmax ptr %p, float %both monotonic
  ret void
}
