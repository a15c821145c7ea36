; https://github.com/NVIDIA/libcudacxx/issues/279

; CLAIM: As an unsigned integer, -1.0 is above every positive float.
; ARGS: --assume 'mem == -1 and 0 <= v <= 511'
; EXPECT: src_faulty=illegal

; CLAIM: A compare-and-swap loop is right for every value.
; EXPECT: src_fixed=legal

define float @src_faulty(ptr %p, float %v) {
  %old = atomicrmw fmax ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_faulty(ptr %p, float %v) {
  %bits = bitcast float %v to i32
  %was = atomicrmw umax ptr %p, i32 %bits monotonic
  %old = bitcast i32 %was to float
  ret float %old
}

define float @src_fixed(ptr %p, float %v) {
  %old = atomicrmw fmax ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_fixed(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = call float @llvm.maxnum.f32(float %seen, float %v)
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}
