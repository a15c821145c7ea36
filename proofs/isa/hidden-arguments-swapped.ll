; CLAIM: The metadata must have each hidden argument in its place.
; ARGS: hidden-arguments-swapped.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: hidden-argument-overlaps-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p)  {
e:
%i = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
%g = getelementptr i8, ptr addrspace(4) %i, i64 4
%x = load i32, ptr addrspace(4) %g
store i32 %x, ptr addrspace(1) %p
ret void
}
