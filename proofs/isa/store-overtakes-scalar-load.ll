; CLAIM: A store may overtake a pending scalar load of its word.
; ARGS: store-overtakes-scalar-load.s
; EXPECT: illegal

; CLAIM: The nearest right code.
; ARGS: store-overtakes-scalar-load-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o) "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-lds-kernel-id" "amdgpu-no-flat-scratch-init" "amdgpu-no-hostcall-ptr" "amdgpu-no-heap-ptr" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-default-queue" "amdgpu-no-completion-action"  {
%a = load i32, ptr addrspace(1) %p
store i32 0, ptr addrspace(1) %p
store i32 %a, ptr addrspace(1) %o
ret void
}
!0 = !{}
