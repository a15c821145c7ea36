; https://github.com/ROCm/hipamd/pull/40

; CLAIM: A minimum loop that returns its operand leaves the right memory and gives the wrong value.
; EXPECT: src_faulty=illegal

; CLAIM: It must return what it replaced.
; EXPECT: src_fixed=legal

define float @src_faulty(ptr %p, float %v) {
  %old = atomicrmw fmin ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_faulty(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = call float @llvm.minnum.f32(float %seen, float %v)
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %v
}

define float @src_fixed(ptr %p, float %v) {
  %old = atomicrmw fmin ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_fixed(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = call float @llvm.minnum.f32(float %seen, float %v)
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}
