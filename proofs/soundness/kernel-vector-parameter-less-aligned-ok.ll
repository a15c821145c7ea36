; CLAIM: The right neighbour of kernel-vector-parameter-less-aligned.
; ARGS: kernel-vector-parameter-less-aligned-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @f(ptr %p, i32 %z, <2 x i32> %v) {
%a = extractelement <2 x i32> %v, i32 0
store i32 %a, ptr %p
ret void
}