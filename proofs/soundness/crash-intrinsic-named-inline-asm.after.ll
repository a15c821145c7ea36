target triple = "nvptx64-nvidia-cuda"
define void @f() {
  call void @llvm.inline.asm()
  ret void
}
declare void @llvm.inline.asm()
