; CLAIM: A weak callee must stay replaceable.
; ARGS: weak-callee-made-internal.after.ptx
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define weak i32 @g(i32 %a) {
ret i32 7
}
define i32 @f(ptr %p, i32 %a, i32 %b, i32 %c) {
%r = call i32 @g(i32 %a)
ret i32 %r
}
