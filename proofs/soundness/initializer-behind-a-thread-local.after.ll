target triple = "x86_64-unknown-linux-gnu"
define i32 @f() {
  %p = load ptr, ptr @t
  %v = load i32, ptr %p
  ret i32 %v
}
@g = internal constant i32 2
@t = internal thread_local constant ptr @g
