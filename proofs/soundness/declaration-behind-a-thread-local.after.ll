target triple = "x86_64-unknown-linux-gnu"
define void @f() {
  %p = load ptr, ptr @t
  call void %p()
  ret void
}
@t = internal thread_local constant ptr @g
declare void @g() noreturn
