; CLAIM: The second add is one element too far.
; ARGS: --timeout 5
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"
@smem = external addrspace(3) global [0 x i8], align 16
define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.reqntid"="32" "target-cpu"="sm_80" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr [2 x i32], ptr addrspace(1) %x, i32 %id
  %v = load <2 x i32>, ptr addrspace(1) %at, align 8
  %v0 = extractelement <2 x i32> %v, i32 0
  %v1 = extractelement <2 x i32> %v, i32 1
  %p0 = getelementptr [2 x i32], ptr addrspace(1) %p, i32 %id, i32 0
  %p1 = getelementptr [2 x i32], ptr addrspace(1) %p, i32 %id, i32 1
  %old0 = atomicrmw add ptr addrspace(1) %p0, i32 %v0 syncscope("device") monotonic
  %old1 = atomicrmw add ptr addrspace(1) %p1, i32 %v1 syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.reqntid"="32" "target-cpu"="sm_80" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr [2 x i32], ptr addrspace(1) %x, i32 %id
  %v = load <2 x i32>, ptr addrspace(1) %at, align 8
  %own = getelementptr inbounds [2 x i32], ptr addrspace(3) @smem, i32 %id
  store <2 x i32> %v, ptr addrspace(3) %own, align 8
  %row = getelementptr inbounds [4 x i32], ptr addrspace(3) @smem, i32 %id
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %both = call { i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2.b16.p3(ptr addrspace(3) %row)
  %v0 = extractvalue { i32, i32 } %both, 0
  %v1 = extractvalue { i32, i32 } %both, 1
  %p0 = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %p1 = getelementptr i8, ptr addrspace(1) %p0, i32 132
  %old0 = atomicrmw add ptr addrspace(1) %p0, i32 %v0 syncscope("device") monotonic
  %old1 = atomicrmw add ptr addrspace(1) %p1, i32 %v1 syncscope("device") monotonic
  ret void
}
