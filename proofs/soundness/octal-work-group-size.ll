; CLAIM: LLVM reads a size with a leading zero as octal, so 040 is 32.
; ARGS: octal-work-group-size.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @f(ptr %p) "nvvm.reqntid"="040" {
  %v = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  store i32 %v, ptr %p
  ret void
}
