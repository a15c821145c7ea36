; CLAIM: An internal function may not change its convention while an indirect call still uses the old one.
; ARGS: fastcc-on-function-whose-address-is-taken.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define internal  i32 @g(i32 %x) { ret i32 %x }
@t = constant ptr @g
define i32 @f() { %p = load ptr, ptr @t
  %v = call i32 %p(i32 1)
  ret i32 %v }
