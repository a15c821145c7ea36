; CLAIM: The right neighbour of wide-signext-argument-not-extended.
; ARGS: wide-signext-argument-not-extended-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
declare void @g(i48 signext)
define i32 @f(i64 %a) {
%t = trunc i64 %a to i48
call void @g(i48 signext %t)
ret i32 0
}