; CLAIM: A kernel has no frame at s32.
; ARGS: stack-slot-in-kernel.s
; EXPECT: illegal

; CLAIM: The nearest right code.
; ARGS: stack-slot-in-kernel-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @f(ptr addrspace(1) %p,ptr addrspace(1) %o)  {
store i32 7,ptr addrspace(1) %o
ret void
}
