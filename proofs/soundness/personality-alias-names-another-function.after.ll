target triple = "x86_64-unknown-linux-gnu"
declare void @h()
define i32 @a(...) {
  ret i32 0
  }
define i32 @b(...) {
  ret i32 1
  }
@p = alias i32 (...), ptr @b
define void @f() personality ptr @p {
  invoke void @h() to label %o unwind label %l
  o:
  ret void
  l:
  %e = landingpad {ptr,i32} cleanup
  resume {ptr,i32} %e
  }
