; CLAIM: The nearest right rewrite is legal.
; ARGS: lowering-imports-an-internal-callee-ptx-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define internal i32 @g(i32 %x){
ret i32 %x
}
define i32 @f(i32 %a) {
%v = call i32 @g(i32 %a)
ret i32 %v
}
