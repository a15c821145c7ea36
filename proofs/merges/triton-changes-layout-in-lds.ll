; CLAIM: Triton 3.9 changes the layout through LDS, between fences that order only LDS.
; ARGS: triton-changes-layout-in-lds.after.ll --mcpu gfx942
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @kernel(ptr addrspace(1) align 16 %p, ptr addrspace(1) align 16 %x, ptr addrspace(1) align 16 %out, ptr addrspace(1) %a, ptr addrspace(1) %b) "amdgpu-flat-work-group-size"="1,64" "uniform-work-group-size"="true" !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first0 = mul i32 %id, 4
  %at0 = add i32 %first0, 0
  %p0 = getelementptr i32, ptr addrspace(1) %p, i32 %at0
  %x0 = getelementptr i32, ptr addrspace(1) %x, i32 %at0
  %out0 = getelementptr i32, ptr addrspace(1) %out, i32 %at0
  %v0 = load i32, ptr addrspace(1) %x0
  %first1 = mul i32 %id, 4
  %at1 = add i32 %first1, 1
  %p1 = getelementptr i32, ptr addrspace(1) %p, i32 %at1
  %x1 = getelementptr i32, ptr addrspace(1) %x, i32 %at1
  %out1 = getelementptr i32, ptr addrspace(1) %out, i32 %at1
  %v1 = load i32, ptr addrspace(1) %x1
  %first2 = mul i32 %id, 4
  %at2 = add i32 %first2, 2
  %p2 = getelementptr i32, ptr addrspace(1) %p, i32 %at2
  %x2 = getelementptr i32, ptr addrspace(1) %x, i32 %at2
  %out2 = getelementptr i32, ptr addrspace(1) %out, i32 %at2
  %v2 = load i32, ptr addrspace(1) %x2
  %first3 = mul i32 %id, 4
  %at3 = add i32 %first3, 3
  %p3 = getelementptr i32, ptr addrspace(1) %p, i32 %at3
  %x3 = getelementptr i32, ptr addrspace(1) %x, i32 %at3
  %out3 = getelementptr i32, ptr addrspace(1) %out, i32 %at3
  %v3 = load i32, ptr addrspace(1) %x3
  %old0 = atomicrmw max ptr addrspace(1) %p0, i32 %v0 syncscope("agent") monotonic
  %old1 = atomicrmw max ptr addrspace(1) %p1, i32 %v1 syncscope("agent") monotonic
  %old2 = atomicrmw max ptr addrspace(1) %p2, i32 %v2 syncscope("agent") monotonic
  %old3 = atomicrmw max ptr addrspace(1) %p3, i32 %v3 syncscope("agent") monotonic
  store i32 %old0, ptr addrspace(1) %out0
  store i32 %old1, ptr addrspace(1) %out1
  store i32 %old2, ptr addrspace(1) %out2
  store i32 %old3, ptr addrspace(1) %out3
  ret void
}
