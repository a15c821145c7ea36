target triple = "x86_64-unknown-linux-gnu"
@a = global [8 x i32] zeroinitializer
@t = constant ptr getelementptr ([4 x i32], ptr @a, i64 0, i64 1)
define i32 @f()  {
  %p = load ptr, ptr @t
  %o = atomicrmw sub ptr %p, i32 -1 monotonic
  ret i32 %o
}

