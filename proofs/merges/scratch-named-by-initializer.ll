; CLAIM: The source reaches @s through the initializer of @tbl, so the target's store of 0 to @s changes what it adds to p.
; ARGS: --timeout 3
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
@s = internal addrspace(3) global [128 x i32] undef, align 16
@tbl = addrspace(1) constant ptr addrspace(3) @s
define amdgpu_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) convergent "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %b = load ptr addrspace(3), ptr addrspace(1) @tbl, align 4
  %q = getelementptr i32, ptr addrspace(3) %b, i32 %t
  store i32 %n, ptr addrspace(3) %q, align 4
  %x = load i32, ptr addrspace(3) %q, align 4
  %r = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("agent") monotonic
  ret void
}
define amdgpu_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) convergent "target-cpu"="gfx1201" "uniform-work-group-size"="true"  !reqd_work_group_size !0 {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %b = load ptr addrspace(3), ptr addrspace(1) @tbl, align 4
  %q = getelementptr i32, ptr addrspace(3) %b, i32 %t
  store i32 %n, ptr addrspace(3) %q, align 4
  %z = getelementptr i32, ptr addrspace(3) @s, i32 %t
  store i32 0, ptr addrspace(3) %z, align 4
  %x = load i32, ptr addrspace(3) %q, align 4
  %r = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("agent") monotonic
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
!0 = !{i32 64, i32 1, i32 1}
