target triple = "x86_64-unknown-linux-gnu"
define void @f(i32 %b, i32 %a) null_pointer_is_valid { call void null(i32 %a)
  ret void }
