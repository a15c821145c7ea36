; CLAIM: A signext i48 argument fills its 64 bits.
; ARGS: wide-signext-argument-not-extended.after.ptx
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"
declare void @g(i48 signext)
define i32 @f(i64 %a) {
%t = trunc i64 %a to i48
call void @g(i48 signext %t)
ret i32 0
}