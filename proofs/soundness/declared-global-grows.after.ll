target triple = "x86_64-unknown-linux-gnu"
@c = external global [100 x i32], align 4
define i32 @f() {
  %r = load i32, ptr @c, align 4
  ret i32 %r
}
