target triple = "x86_64-unknown-linux-gnu"
define weak i32 @h() { ret i32 1 }
@t = constant ptr @h
define i32 @f(){ %p = load ptr, ptr @t
%r = call i32 %p()
ret i32 %r }
