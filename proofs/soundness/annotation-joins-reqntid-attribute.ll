; CLAIM: reqntidy 32 beside "nvvm.reqntid"="64" does not make ntid.x 1.
; ARGS: annotation-joins-reqntid-attribute.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
!nvvm.annotations = !{!0}
!0 = !{ptr @f, !"reqntidy", i32 32}
define ptx_kernel void @f(ptr addrspace(1) %p) "nvvm.reqntid"="64" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  store i32 %t, ptr addrspace(1) %p
  ret void
}
