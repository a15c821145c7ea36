; CLAIM: A zeroext i48 result fills its 64 bits.
; ARGS: wide-zeroext-result-not-extended.after.ptx
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"
define zeroext i48 @f(i64 %a) {
%r = trunc i64 %a to i48
ret i48 %r
}