; https://github.com/pytorch/pytorch/pull/21879
; An observation on that code, not a filed bug.

; CLAIM: Padding a half add with +0.0 turns a neighbouring -0.0 into +0.0.
; EXPECT: src_plus=illegal

; CLAIM: Padding with -0.0 is still wrong: it may change the bits of a neighbour that reads as a NaN.
; EXPECT: src_minus=illegal

; CLAIM: A loop on the word keeps the neighbour's bits.
; EXPECT: src_fixed=legal

define void @src_plus(ptr align 4 dereferenceable(4) %p, half %v) {
  %old = atomicrmw fadd ptr %p, half %v monotonic, align 4
  ret void
}

define void @tgt_plus(ptr align 4 dereferenceable(4) %p, half %v) {
  %two = insertelement <2 x half> <half poison, half 0.0>, half %v, i32 0
  %old = atomicrmw fadd ptr %p, <2 x half> %two monotonic, align 4
  ret void
}

define void @src_minus(ptr align 4 dereferenceable(4) %p, half %v) {
  %old = atomicrmw fadd ptr %p, half %v monotonic, align 4
  ret void
}

define void @tgt_minus(ptr align 4 dereferenceable(4) %p, half %v) {
  %two = insertelement <2 x half> <half poison, half -0.0>, half %v, i32 0
  %old = atomicrmw fadd ptr %p, <2 x half> %two monotonic, align 4
  ret void
}

define void @src_fixed(ptr align 4 dereferenceable(4) %p, half %v) {
  %old = atomicrmw fadd ptr %p, half %v monotonic, align 4
  ret void
}

define void @tgt_fixed(ptr align 4 dereferenceable(4) %p, half %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %two = bitcast i32 %expected to <2 x half>
  %seen = extractelement <2 x half> %two, i32 0
  %sum = fadd half %seen, %v
  %new = insertelement <2 x half> %two, half %sum, i32 0
  %desired = bitcast <2 x half> %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret void
}
