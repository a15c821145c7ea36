target triple = "x86_64-unknown-linux-gnu"
@g = constant i32 1
@t = constant ptr @g
define i1 @f(){ %p = load ptr, ptr @t
%a = call i1 @llvm.type.test(ptr %p, metadata !"t")
ret i1 %a }
!0 = !{i64 0, !"t"}
