; CLAIM: The right neighbour of lowered-function-parameter-in-other-registers.
; ARGS: lowered-function-parameter-in-other-registers-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define i32 @f(i32 %z, i64 %a) {
%r = trunc i64 %a to i32
ret i32 %r
}
