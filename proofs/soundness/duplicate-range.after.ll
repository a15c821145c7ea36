
define i32 @f(ptr %p, i32 range(i32 0, 2) range(i32 0, 8) %v)  {
  %w = and i32 %v, 1
 %o = atomicrmw add ptr %p, i32 %w monotonic
  ret i32 %o
}

