; CLAIM: Wavefront-scope RMWs on per-wave counters move to another wave, so two waves race on each counter.
; ARGS: --timeout 3
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
@s = internal addrspace(3) global [64 x i32] undef, align 16

define amdgpu_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %k = lshr i32 %t, 5
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %k
  %o = atomicrmw add ptr addrspace(1) %a, i32 %t syncscope("wavefront") monotonic
  ret void
}
define amdgpu_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %m = getelementptr i32, ptr addrspace(3) @s, i32 %t
  store i32 %t, ptr addrspace(3) %m, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %l = and i32 %t, 1
  %h = shl i32 %l, 5
  %u = xor i32 %t, %h
  %n = getelementptr i32, ptr addrspace(3) @s, i32 %u
  %x = load i32, ptr addrspace(3) %n, align 4
  %k = lshr i32 %u, 5
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %k
  %o = atomicrmw add ptr addrspace(1) %a, i32 %x syncscope("wavefront") monotonic
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
!0 = !{i32 64, i32 1, i32 1}
