; CLAIM: A <2 x i24> has its second element at byte 3 and an array at byte 4, so the RMW returns 0x02000001 in the source and 1 in the target.
; ARGS: initializer-packed-vector.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
@a = global <2 x i24> <i24 1, i24 2>, align 8
define i32 @f()  {
  %o = atomicrmw add ptr @a, i32 1 monotonic
  ret i32 %o
}

