; CLAIM: The function that the initializer names gains `noreturn`, which the source does not promise.
; ARGS: initializer-function-noreturn.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
@t = constant ptr @h
declare void @h()
define void @f(ptr %p)  {
  %x = load ptr, ptr @t
  call void %x()
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

