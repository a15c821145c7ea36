; CLAIM: With no stated places the two variables are apart.
; ARGS: --timeout 3
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
@s = linkonce_odr addrspace(3) global [128 x i32] undef, align 16
@u = linkonce_odr addrspace(3) global i32 undef, align 16
!9 = !{i32 0, i32 1}
define amdgpu_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) convergent "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %a = getelementptr i32, ptr addrspace(1) %in, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %r = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  ret void
}
define amdgpu_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) convergent "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %a = getelementptr i32, ptr addrspace(1) %in, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %c1 = icmp eq i32 %t, 0
  br i1 %c1, label %t1, label %e1
t1:
  store i32 0, ptr addrspace(3) @s, align 4
  br label %e1
e1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %o = atomicrmw add ptr addrspace(3) @s, i32 %v syncscope("workgroup") monotonic
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %c2 = icmp eq i32 %t, 0
  br i1 %c2, label %t2, label %e2
t2:
  store i32 7, ptr addrspace(3) @u, align 4
  br label %e2
e2:
  %c3 = icmp eq i32 %t, 0
  br i1 %c3, label %t3, label %e3
t3:
  %x = load i32, ptr addrspace(3) @s, align 4
  %r = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("agent") monotonic
  br label %e3
e3:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
!0 = !{i32 64, i32 1, i32 1}
