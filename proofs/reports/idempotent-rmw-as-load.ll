; https://github.com/llvm/llvm-project/issues/56450

; CLAIM: Adding 0 is a write that a fence can synchronize through. A load is not.
; EXPECT: src_faulty=weakened

; CLAIM: It may become another RMW that changes nothing.
; EXPECT: src_fixed=legal

define i32 @src_faulty(ptr %p) {
  fence release
  %old = atomicrmw add ptr %p, i32 0 monotonic
  fence acquire
  ret i32 %old
}

define i32 @tgt_faulty(ptr %p) {
  fence release
  %old = load atomic i32, ptr %p monotonic, align 4
  fence acquire
  ret i32 %old
}

define i32 @src_fixed(ptr %p) {
  fence release
  %old = atomicrmw add ptr %p, i32 0 monotonic
  fence acquire
  ret i32 %old
}

define i32 @tgt_fixed(ptr %p) {
  fence release
  %old = atomicrmw or ptr %p, i32 0 monotonic
  fence acquire
  ret i32 %old
}
