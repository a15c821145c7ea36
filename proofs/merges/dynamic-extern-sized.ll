; CLAIM: An external [4 x i32] is 16 static bytes on AMDGPU, and is accessed at element 40.
; ARGS: --timeout 3
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
@s = external addrspace(3) global [4 x i32], align 4

define amdgpu_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %a = getelementptr i32, ptr addrspace(1) %q, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %o = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  ret void
}
define amdgpu_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %a = getelementptr i32, ptr addrspace(1) %q, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %z = icmp eq i32 %t, 0
  br i1 %z, label %t1, label %e1
t1:
  store i32 0, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @s, i32 40), align 4
  br label %e1
e1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %w = atomicrmw add ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @s, i32 40), i32 %v syncscope("workgroup") monotonic
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br i1 %z, label %t2, label %e2
t2:
  %x = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @s, i32 40), align 4
  %o = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("agent") monotonic
  br label %e2
e2:
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
!0 = !{i32 64, i32 1, i32 1}
