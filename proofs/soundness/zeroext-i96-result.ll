; CLAIM: A zeroext i96 result fills its 128 bits.
; ARGS: zeroext-i96-result.after.ptx
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"

define zeroext i96 @f(i96 %a) {
ret i96 %a
}
