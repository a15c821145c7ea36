; https://github.com/llvm/llvm-project/pull/188361
; https://github.com/llvm/llvm-project/pull/199722

; CLAIM: A loop of plain compare-and-swaps loses an fsub's volatile.
; EXPECT: src_loop_faulty=weakened

; CLAIM: A loop of volatile ones keeps it.
; EXPECT: src_loop_fixed=legal

; CLAIM: Widening a byte's or to its word loses volatile unless the flag is copied.
; EXPECT: src_widened_faulty=weakened

; CLAIM: With the flag copied, it is right.
; EXPECT: src_widened_fixed=legal

define float @src_loop_faulty(ptr %p, float %v) {
  %old = atomicrmw volatile fsub ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_loop_faulty(ptr %p, float %v) {
entry:
  %guess = load i32, ptr %p, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = fsub float %seen, %v
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define float @src_loop_fixed(ptr %p, float %v) {
  %old = atomicrmw volatile fsub ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_loop_fixed(ptr %p, float %v) {
entry:
  %guess = load atomic volatile i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %new = fsub float %seen, %v
  %desired = bitcast float %new to i32
  %pair = cmpxchg volatile ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define i8 @src_widened_faulty(ptr align 4 %p, i8 %v) {
  %old = atomicrmw volatile or ptr %p, i8 %v monotonic, align 4
  ret i8 %old
}

define i8 @tgt_widened_faulty(ptr align 4 %p, i8 %v) {
  %word = zext i8 %v to i32
  %was = atomicrmw or ptr %p, i32 %word monotonic
  %old = trunc i32 %was to i8
  ret i8 %old
}

define i8 @src_widened_fixed(ptr align 4 %p, i8 %v) {
  %old = atomicrmw volatile or ptr %p, i8 %v monotonic, align 4
  ret i8 %old
}

define i8 @tgt_widened_fixed(ptr align 4 %p, i8 %v) {
  %word = zext i8 %v to i32
  %was = atomicrmw volatile or ptr %p, i32 %word monotonic
  %old = trunc i32 %was to i8
  ret i8 %old
}
