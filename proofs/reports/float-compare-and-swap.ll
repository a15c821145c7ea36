; https://github.com/pytorch/pytorch/pull/196203
; https://github.com/ml-explore/mlx/pull/3492
; LLVM has no atomic multiply, so the source is the loop on bits.

; CLAIM: An atomic multiply hangs on a NaN if its compare-and-swap reports success by float equality.
; ARGS: --assume 'bits(mem) == 0x7fc00000'
; EXPECT: src_faulty=illegal

; CLAIM: Success may be judged by comparing the bits found.
; EXPECT: src_fixed=legal

define float @src_faulty(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = fmul float %seen, %v
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define float @tgt_faulty(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = fmul float %seen, %v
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
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = fmul float %seen, %v
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define float @tgt_fixed(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = fmul float %seen, %v
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = icmp eq i32 %found, %expected
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}
