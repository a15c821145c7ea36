target triple = "nvptx-nvidia-cuda"

define i1 @f(ptr %p)  {
  %o = atomicrmw sub ptr %p, i32 -1 monotonic
  %r = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  ret i1 %r
}

