; CLAIM: A function that is called through a table may not become replaceable.
; ARGS: function-in-a-table-becomes-weak.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define  i32 @h() { ret i32 1 }
@t = constant ptr @h
define i32 @f(){ %p = load ptr, ptr @t
%r = call i32 %p()
ret i32 %r }
