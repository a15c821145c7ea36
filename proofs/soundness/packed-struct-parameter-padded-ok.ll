; CLAIM: An unpacked struct is passed with its tail padding.
; ARGS: packed-struct-parameter-padded-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @f(ptr %p,{i32,i8} %x,i8 %y) {
%r=zext i8 %y to i32
store i32 %r,ptr %p
ret void
}
