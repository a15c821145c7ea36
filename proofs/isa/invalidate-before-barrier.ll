; CLAIM: An invalidate before a barrier does not serve after it.
; ARGS: invalidate-before-barrier.s
; EXPECT: weakened

; CLAIM: The nearest right code.
; ARGS: invalidate-before-barrier-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %q)  {
e:
%t = call i32 @llvm.amdgcn.workitem.id.x()
%a = getelementptr i32, ptr addrspace(1) %p, i32 %t
store i32 1, ptr addrspace(1) %a
fence syncscope("workgroup") release
call void @llvm.amdgcn.s.barrier()
fence syncscope("workgroup") acquire
%u = xor i32 %t, 64
%b = getelementptr i32, ptr addrspace(1) %p, i32 %u
%x = load i32, ptr addrspace(1) %b
%c = getelementptr i32, ptr addrspace(1) %q, i32 %t
store i32 %x, ptr addrspace(1) %c
ret void
}
