; CLAIM: An nvvm.annotations entry sets one axis and keeps the others of the attribute.
; ARGS: annotation-joins-maxntid-attribute.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
!nvvm.annotations = !{!0}
!0 = !{ptr @f, !"maxntidy", i32 2}
define ptx_kernel void @f(ptr addrspace(1) %p) "nvvm.maxntid"="64" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %t
  store i32 %t, ptr addrspace(1) %q
  ret void
}
