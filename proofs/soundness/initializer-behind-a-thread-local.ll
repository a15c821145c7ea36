; CLAIM: A function is changed if a global that its thread-local points to is.
; ARGS: initializer-behind-a-thread-local.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define i32 @f() {
  %p = load ptr, ptr @t
  %v = load i32, ptr %p
  ret i32 %v
}
@g = internal constant i32 1
@t = internal thread_local constant ptr @g
