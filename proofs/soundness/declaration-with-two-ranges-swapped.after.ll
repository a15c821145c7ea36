target triple = "x86_64-unknown-linux-gnu"
declare range(i32 0, 8) range(i32 0, 4) i32 @g()
define i32 @f(){ %a = call i32 @g() ["x"()]
ret i32 %a }
