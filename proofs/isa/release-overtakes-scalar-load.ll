; CLAIM: A release must wait for a pending scalar load.
; ARGS: release-overtakes-scalar-load.s
; EXPECT: weakened

; CLAIM: The nearest right code.
; ARGS: release-overtakes-scalar-load-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %o) "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-lds-kernel-id" "amdgpu-no-flat-scratch-init" "amdgpu-no-hostcall-ptr" "amdgpu-no-heap-ptr" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-default-queue" "amdgpu-no-completion-action"  {
%v = load i32, ptr addrspace(1) %p
store atomic i32 1, ptr addrspace(1) %q syncscope("agent") release, align 4
store i32 %v, ptr addrspace(1) %o
ret void
}
!0 = !{}
