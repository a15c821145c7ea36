; CLAIM: Of two range attributes the last counts, so their order is part of a declaration.
; ARGS: declaration-with-two-ranges-swapped.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
declare range(i32 0, 4) range(i32 0, 8) i32 @g()
define i32 @f(){ %a = call i32 @g() ["x"()]
ret i32 %a }
