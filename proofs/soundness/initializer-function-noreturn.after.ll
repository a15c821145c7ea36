target triple = "x86_64-unknown-linux-gnu"
@t = constant ptr @h
declare void @h() noreturn
define void @f(ptr %p)  {
  %x = load ptr, ptr @t
  call void %x()
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

