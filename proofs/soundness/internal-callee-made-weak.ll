; CLAIM: An internal callee may not become .weak, since the linker may then replace it.
; ARGS: internal-callee-made-weak.after.ptx
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define internal i32 @g(i32 %a) {
ret i32 7
}
define i32 @f(ptr %p, i32 %a, i32 %b, i32 %c) {
%r = call i32 @g(i32 %a)
ret i32 %r
}
