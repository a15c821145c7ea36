; CLAIM: A call of an internal function may not become a call of an external one.
; ARGS: lowering-imports-an-internal-callee-ptx.after.ptx
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define internal i32 @g(i32 %x){
ret i32 %x
}
define i32 @f(i32 %a) {
%v = call i32 @g(i32 %a)
ret i32 %v
}
