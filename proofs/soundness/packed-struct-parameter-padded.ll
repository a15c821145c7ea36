; CLAIM: A packed struct of 5 bytes may not be passed as 8, which moves the next parameter.
; ARGS: packed-struct-parameter-padded.after.ptx
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @f(ptr %p,<{i32,i8}> %x,i8 %y) {
%r=zext i8 %y to i32
store i32 %r,ptr %p
ret void
}
