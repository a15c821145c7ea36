; CLAIM: The nearest right rewrite is legal.
; ARGS: zeroext-i96-argument-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define zeroext i96 @f(i96 %a) {
ret i96 %a
}
