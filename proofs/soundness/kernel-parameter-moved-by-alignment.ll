; CLAIM: A lowered kernel's parameter must lie at the offset that the ABI gives it.
; ARGS: kernel-parameter-moved-by-alignment.after.ptx
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @f(ptr %p, i32 %a) {
store i32 %a, ptr %p
ret void
}
