target triple = "x86_64-unknown-linux-gnu"
@g = constant i32 1, !type !0
define i1 @f() { %v = call i1 @llvm.type.test(ptr @g, metadata !"A")
  ret i1 %v }
!0 = !{i64 0, !"B"}
