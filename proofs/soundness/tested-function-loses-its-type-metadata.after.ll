target triple = "x86_64-unknown-linux-gnu"
define void @g() { ret void }
define i1 @f(){ %a = call i1 @llvm.type.test(ptr @g, metadata !"t")
ret i1 %a }
!0 = !{i64 0, !"t"}
