target triple = "nvptx64-nvidia-cuda"
@t = addrspace(1) global i64 0
define i1 @f() {
  %h = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @t)
  %r = call i1 @llvm.nvvm.istypep.texture(i64 %h)
  ret i1 %r
  }
!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @t, !"surface", i32 1}
