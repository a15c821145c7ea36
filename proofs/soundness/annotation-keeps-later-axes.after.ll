target triple = "nvptx64-nvidia-cuda"
!nvvm.annotations = !{!0}
!0 = !{ptr @f, !"reqntidx", i32 32}
define ptx_kernel void @f(ptr addrspace(1) %p) "nvvm.reqntid"="32,4" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  store i32 1, ptr addrspace(1) %p
  ret void
}
