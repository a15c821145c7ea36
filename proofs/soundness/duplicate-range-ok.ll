; CLAIM: The nearest right neighbour of duplicate-range.
; ARGS: duplicate-range-ok.after.ll
; EXPECT: legal

define i32 @f(ptr %p, i32 range(i32 0, 2) range(i32 0, 8) %v)  {
  %o = atomicrmw add ptr %p, i32 %v monotonic
  ret i32 %o
}

