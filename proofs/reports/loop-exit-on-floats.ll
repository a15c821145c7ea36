; https://github.com/NVIDIA/cudf/pull/11420

; CLAIM: A minimum that keeps NaNs spins on one, if its loop ends by comparing floats.
; ARGS: --assume 'isnan(mem)'
; EXPECT: src_faulty=illegal

; CLAIM: Comparing the bits ends it.
; EXPECT: src_fixed=legal

define float @src_faulty(ptr %p, float %v) {
  %old = atomicrmw fminimum ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_faulty(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = call float @llvm.minimum.f32(float %seen, float %v)
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %now = bitcast i32 %found to float
  %ok = fcmp oeq float %now, %seen
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define float @src_fixed(ptr %p, float %v) {
  %old = atomicrmw fminimum ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_fixed(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = call float @llvm.minimum.f32(float %seen, float %v)
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = icmp eq i32 %found, %expected
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}
