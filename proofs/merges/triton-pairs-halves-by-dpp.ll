; CLAIM: Triton 3.9 has each even lane add its own half and its neighbour's in one RMW.
; ARGS: triton-pairs-halves-by-dpp.after.ll --mcpu gfx942
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @kernel(ptr addrspace(1) align 16 %p, ptr addrspace(1) align 16 %x, ptr addrspace(1) align 16 %out, ptr addrspace(1) %a, ptr addrspace(1) %b) "amdgpu-flat-work-group-size"="1,64" "uniform-work-group-size"="true" !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first0 = mul i32 %id, 1
  %at0 = add i32 %first0, 0
  %p0 = getelementptr half, ptr addrspace(1) %p, i32 %at0
  %x0 = getelementptr half, ptr addrspace(1) %x, i32 %at0
  %out0 = getelementptr half, ptr addrspace(1) %out, i32 %at0
  %v0 = load half, ptr addrspace(1) %x0
  %old0 = atomicrmw fadd ptr addrspace(1) %p0, half %v0 syncscope("agent") monotonic
  store half %old0, ptr addrspace(1) %out0
  ret void
}
