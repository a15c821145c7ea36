; CLAIM: llvm.type.test reads the !type of globals that the function does not name.
; ARGS: type-test-of-a-global-with-another-type.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
@v = constant i32 0, !type !0
define i1 @f(ptr %p) {
  %r = call i1 @llvm.type.test(ptr %p, metadata !"a")
  ret i1 %r
  }
!0 = !{i64 0, !"a"}
