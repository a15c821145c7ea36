; CLAIM: The arguments of a call of null count by what they stand for, not by their names.
; ARGS: unchanged-call-of-null-with-swapped-names.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define void @f(i32 %a, i32 %b) null_pointer_is_valid { call void null(i32 %a)
  ret void }
