; CLAIM: The alignment of a function counts where its address is used.
; ARGS: function-whose-address-is-used-loses-alignment.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-Fn8"
define void @g() align 16 { ret void }
define i64 @f(){ %a = ptrtoint ptr @g to i64
%b = and i64 %a, 15
ret i64 %b }
