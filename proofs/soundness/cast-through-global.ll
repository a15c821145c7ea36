; CLAIM: cast-through-global
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
define i1 @src(ptr %p) convergent "target-cpu"="sm_90"  {
entry:
  %q = getelementptr i8, ptr %p, i64 0
  %r = call i1 @llvm.nvvm.isspacep.shared(ptr %q)
  ret i1 %r
}
define i1 @tgt(ptr %p) convergent "target-cpu"="sm_90"  {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(1)
  %q = addrspacecast ptr addrspace(1) %c to ptr
  %r = call i1 @llvm.nvvm.isspacep.shared(ptr %q)
  ret i1 %r
}

