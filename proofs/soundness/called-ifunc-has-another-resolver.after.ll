target triple = "x86_64-unknown-linux-gnu"
define i32 @a() {
  ret i32 0
  }
define i32 @b() {
  ret i32 1
  }
define ptr @ra() {
  ret ptr @a
  }
define ptr @rb() {
  ret ptr @b
  }
@p = ifunc i32 (), ptr @rb
define i32 @f() {
  %r = call i32 @p()
  ret i32 %r
  }
