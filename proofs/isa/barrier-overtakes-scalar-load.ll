; CLAIM: A scalar load may not be pending at a barrier.
; ARGS: barrier-overtakes-scalar-load.s
; EXPECT: weakened

; CLAIM: The nearest right code.
; ARGS: barrier-overtakes-scalar-load-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %q)  {
e:
%x = load i32, ptr addrspace(1) %p
fence syncscope("workgroup") release
call void @llvm.amdgcn.s.barrier()
fence syncscope("workgroup") acquire
store i32 %x, ptr addrspace(1) %q
ret void
}
