target triple = "x86_64-unknown-linux-gnu"
@v = constant i32 0, !type !0
define i1 @f(ptr %p) {
  %r = call i1 @llvm.type.test(ptr %p, metadata !"a")
  ret i1 %r
  }
!0 = !{i64 0, !"b"}
