; https://github.com/llvm/llvm-project/pull/139045
; The source is a loop of llvm.maximum, which is what MLIR's maximumf means.

; CLAIM: fmax drops a quiet NaN that a maximum must pass on.
; ARGS: --assume 'not issnan(mem) and not issnan(v)'
; EXPECT: src_faulty=illegal

; CLAIM: fmaximum passes it on.
; EXPECT: src_fixed=legal

define float @src_faulty(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = call float @llvm.maximum.f32(float %seen, float %v)
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define float @tgt_faulty(ptr %p, float %v) {
  %old = atomicrmw fmax ptr %p, float %v monotonic
  ret float %old
}

define float @src_fixed(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = call float @llvm.maximum.f32(float %seen, float %v)
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define float @tgt_fixed(ptr %p, float %v) {
  %old = atomicrmw fmaximum ptr %p, float %v monotonic
  ret float %old
}
