; https://github.com/llvm/llvm-project/issues/61881
; https://github.com/llvm/llvm-project/pull/89575
; The faults were in MIPS machine code. These are its loops, written as IR.

; CLAIM: A signed byte maximum that compares zero-extended values takes a negative byte for the larger.
; EXPECT: src_faulty=illegal

; CLAIM: Extending the sign is not enough if the word's other bytes are lost.
; EXPECT: src_clobbering=illegal

; CLAIM: With the sign extended and the other bytes kept, the loop is right.
; EXPECT: src_fixed=legal

define i8 @src_faulty(ptr align 4 %p, i8 %v) {
  %old = atomicrmw max ptr %p, i8 %v monotonic, align 4
  ret i8 %old
}

define i8 @tgt_faulty(ptr align 4 %p, i8 %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  %operand = zext i8 %v to i32
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %byte = trunc i32 %expected to i8
  %seen = zext i8 %byte to i32
  %larger = call i32 @llvm.smax.i32(i32 %seen, i32 %operand)
  %new = and i32 %larger, 255
  %others = and i32 %expected, -256
  %desired = or i32 %others, %new
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret i8 %byte
}

define i8 @src_clobbering(ptr align 4 %p, i8 %v) {
  %old = atomicrmw max ptr %p, i8 %v monotonic, align 4
  ret i8 %old
}

define i8 @tgt_clobbering(ptr align 4 %p, i8 %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  %operand = sext i8 %v to i32
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %byte = trunc i32 %expected to i8
  %seen = sext i8 %byte to i32
  %larger = call i32 @llvm.smax.i32(i32 %seen, i32 %operand)
  %desired = and i32 %larger, 255
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret i8 %byte
}

define i8 @src_fixed(ptr align 4 %p, i8 %v) {
  %old = atomicrmw max ptr %p, i8 %v monotonic, align 4
  ret i8 %old
}

define i8 @tgt_fixed(ptr align 4 %p, i8 %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  %operand = sext i8 %v to i32
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %byte = trunc i32 %expected to i8
  %seen = sext i8 %byte to i32
  %larger = call i32 @llvm.smax.i32(i32 %seen, i32 %operand)
  %new = and i32 %larger, 255
  %others = and i32 %expected, -256
  %desired = or i32 %others, %new
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret i8 %byte
}
