; CLAIM: A scalar load ignores EXEC, and may fault.
; ARGS: scalar-load-with-no-lane-on.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: scalar-load-with-no-lane-on-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o, i32 %n) "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-lds-kernel-id" "amdgpu-no-flat-scratch-init" "amdgpu-no-hostcall-ptr" "amdgpu-no-heap-ptr" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-default-queue" "amdgpu-no-completion-action"  {
%t = call i32 @llvm.amdgcn.workitem.id.x()
%c = icmp ult i32 %t, %n
br i1 %c, label %a, label %b
a:
%v = load i32, ptr addrspace(1) %p
%g = getelementptr i32, ptr addrspace(1) %o, i32 %t
store i32 %v, ptr addrspace(1) %g
br label %b
b:
ret void
}
!0 = !{}
