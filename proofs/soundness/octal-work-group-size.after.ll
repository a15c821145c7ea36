target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @f(ptr %p) "nvvm.reqntid"="040" {
  %v = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  store i32 40, ptr %p
  ret void
}
