target triple = "nvptx64-nvidia-cuda"
!nvvm.annotations = !{!0}
!0 = !{ptr @f, !"maxntidy", i32 2}
define ptx_kernel void @f(ptr addrspace(1) %p) "nvvm.maxntid"="64" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %t
  %u = and i32 %t, 1
  store i32 %u, ptr addrspace(1) %q
  ret void
}
