; CLAIM: A function may rely on the extension of a zeroext i48 parameter.
; ARGS: false-alarm-wide-zeroext-parameter.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define i64 @f(i48 zeroext %a) {
%r = zext i48 %a to i64
ret i64 %r
}