; CLAIM: An i64 parameter lowered to bytes of alignment 4 comes in other registers.
; ARGS: lowered-function-parameter-in-other-registers.after.ptx
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define i32 @f(i32 %z, i64 %a) {
%r = trunc i64 %a to i32
ret i32 %r
}
