; CLAIM: An unknown intrinsic named llvm.inline.asm is refused.
; ARGS: crash-intrinsic-named-inline-asm.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f() {

  ret void
}
declare void @llvm.inline.asm()
