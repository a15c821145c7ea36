; CLAIM: The initializer points at @a+8 and not @a+4, so the RMW hits another word.
; ARGS: initializer-gep-type.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
@a = global [8 x i32] zeroinitializer
@t = constant ptr getelementptr ([4 x i32], ptr @a, i64 0, i64 1)
define i32 @f()  {
  %p = load ptr, ptr @t
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %o
}

