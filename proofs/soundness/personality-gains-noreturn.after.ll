target triple = "x86_64-unknown-linux-gnu"
declare void @h()
declare i32 @a(...) noreturn
define void @f() personality ptr @a {
  invoke void @h() to label %o unwind label %l
  o:
  ret void
  l:
  %e = landingpad {ptr,i32} cleanup
  resume {ptr,i32} %e
  }
