; CLAIM: A target may not declare an external global larger than the source does.
; ARGS: declared-global-grows.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
@c = external global [1 x i32], align 4
define i32 @f() {
  %r = load i32, ptr @c, align 4
  ret i32 %r
}
