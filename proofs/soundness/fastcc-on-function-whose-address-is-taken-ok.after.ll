target triple = "x86_64-unknown-linux-gnu"
define internal i32 @g(i32 %x) { ret i32 %x }
@t = constant ptr @g
define i32 @f() { %p = load ptr, ptr @t
  %v = call i32 %p(i32 1)
  ret i32 %v }
