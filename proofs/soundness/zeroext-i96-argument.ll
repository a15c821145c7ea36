; CLAIM: A zeroext i96 argument fills its 128 bits.
; ARGS: zeroext-i96-argument.after.ptx
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"
declare i32 @g(i96 zeroext)
define i32 @f(i96 %a) {
%v = call i32 @g(i96 zeroext %a)
ret i32 %v
}
