target triple = "x86_64-unknown-linux-gnu"
@a = global [2 x i24] [i24 1, i24 2], align 8
define i32 @f()  {
  %o = atomicrmw add ptr @a, i32 1 monotonic
  ret i32 %o
}

