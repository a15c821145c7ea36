; CLAIM: The right neighbour of kernel-parameter-moved-by-alignment.
; ARGS: kernel-parameter-moved-by-alignment-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @f(ptr %p, i32 %a) {
store i32 %a, ptr %p
ret void
}
