; CLAIM: The F entry of a layout counts where the address of a function is used.
; ARGS: layout-lowers-function-pointer-alignment.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-Fi64"
declare void @g()
define i64 @f(){ %a = ptrtoint ptr @g to i64
%b = and i64 %a, 7
ret i64 %b }
