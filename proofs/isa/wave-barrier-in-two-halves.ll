; CLAIM: Odd and even lanes may not pass a wave barrier apart.
; ARGS: wave-barrier-in-two-halves.s
; EXPECT: unknown

; CLAIM: The nearest right code.
; ARGS: read-before-one-wave-barrier-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
@s = internal addrspace(3) global [64 x i32] poison
define amdgpu_kernel void @f(ptr addrspace(1) %p) "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-lds-kernel-id" "amdgpu-no-flat-scratch-init" "amdgpu-no-hostcall-ptr" "amdgpu-no-heap-ptr" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-default-queue" "amdgpu-no-completion-action" "amdgpu-flat-work-group-size"="64,64" {
%t = call i32 @llvm.amdgcn.workitem.id.x()
%g = getelementptr i32, ptr addrspace(1) %p, i32 %t
%s = getelementptr i32, ptr addrspace(3) @s, i32 %t
store i32 %t, ptr addrspace(3) %s
fence syncscope("wavefront") release
call void @llvm.amdgcn.wave.barrier()
fence syncscope("wavefront") acquire
%u = xor i32 %t, 1
%w = getelementptr i32, ptr addrspace(3) @s, i32 %u
%v = load i32, ptr addrspace(3) %w
store i32 %v, ptr addrspace(1) %g
ret void
}
!0 = !{}
