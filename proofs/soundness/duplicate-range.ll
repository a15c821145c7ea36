; CLAIM: LLVM keeps only the last `range`, so %v may be up to 7.
; ARGS: duplicate-range.after.ll
; EXPECT: illegal

define i32 @f(ptr %p, i32 range(i32 0, 2) range(i32 0, 8) %v)  {
  %o = atomicrmw add ptr %p, i32 %v monotonic
  ret i32 %o
}

