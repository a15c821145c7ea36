; CLAIM: The right neighbour of wide-zeroext-result-not-extended.
; ARGS: wide-zeroext-result-not-extended-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define zeroext i48 @f(i64 %a) {
%r = trunc i64 %a to i48
ret i48 %r
}