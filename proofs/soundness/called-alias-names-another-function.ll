; CLAIM: A call through an alias is changed if the alias names another function.
; ARGS: called-alias-names-another-function.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define i32 @a() {
  ret i32 0
  }
define i32 @b() {
  ret i32 1
  }
@p = alias i32 (), ptr @a
define i32 @f() {
  %r = call i32 @p()
  ret i32 %r
  }
