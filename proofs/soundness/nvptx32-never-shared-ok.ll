; CLAIM: The nearest right neighbour of nvptx32-never-shared.
; ARGS: nvptx32-never-shared-ok.after.ll
; EXPECT: legal
target triple = "nvptx-nvidia-cuda"

define i1 @f(ptr %p)  {
  %o = atomicrmw add ptr %p, i32 1 monotonic
  %r = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  ret i1 %r
}

