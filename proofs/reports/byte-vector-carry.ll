; https://github.com/llvm/llvm-project/pull/211497
; An RMW on a vector of integers is newer than LLVM 22.

; CLAIM: One 16-bit add carries from the first byte of a vector into the second.
; EXPECT: src_faulty=illegal

; CLAIM: The loop must add element by element.
; EXPECT: src_fixed=legal

define <2 x i8> @src_faulty(ptr %p, <2 x i8> %v) {
  %old = atomicrmw add ptr %p, <2 x i8> %v monotonic
  ret <2 x i8> %old
}

define <2 x i8> @tgt_faulty(ptr %p, <2 x i8> %v) {
entry:
  %guess = load atomic i16, ptr %p monotonic, align 2
  br label %loop
loop:
  %expected = phi i16 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i16 %expected to <2 x i8>
  %word = bitcast <2 x i8> %v to i16
  %desired = add i16 %expected, %word
  %pair = cmpxchg ptr %p, i16 %expected, i16 %desired monotonic monotonic
  %found = extractvalue { i16, i1 } %pair, 0
  %ok = extractvalue { i16, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret <2 x i8> %seen
}

define <2 x i8> @src_fixed(ptr %p, <2 x i8> %v) {
  %old = atomicrmw add ptr %p, <2 x i8> %v monotonic
  ret <2 x i8> %old
}

define <2 x i8> @tgt_fixed(ptr %p, <2 x i8> %v) {
entry:
  %guess = load atomic i16, ptr %p monotonic, align 2
  br label %loop
loop:
  %expected = phi i16 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i16 %expected to <2 x i8>
  %sum = add <2 x i8> %seen, %v
  %desired = bitcast <2 x i8> %sum to i16
  %pair = cmpxchg ptr %p, i16 %expected, i16 %desired monotonic monotonic
  %found = extractvalue { i16, i1 } %pair, 0
  %ok = extractvalue { i16, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret <2 x i8> %seen
}
