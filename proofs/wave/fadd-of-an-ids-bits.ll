; CLAIM: Subnormal operands that come from the ids round differently once merged, where memory's ulp is near them.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx906
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @add_ids(ptr addrspace(1) %total) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %tiny = bitcast i32 %lane to float
  %old = atomicrmw fadd ptr addrspace(1) %total, float %tiny monotonic
  ret void
}
