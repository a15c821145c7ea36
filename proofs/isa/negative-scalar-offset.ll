; CLAIM: A scalar load may not take a negative offset.
; ARGS: negative-scalar-offset.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: misaligned-scalar-offset-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %q)  {
e:
%g = getelementptr inbounds i32, ptr addrspace(1) %p, i64 -1
%x = load i32, ptr addrspace(1) %g
store i32 %x, ptr addrspace(1) %q
ret void
}
