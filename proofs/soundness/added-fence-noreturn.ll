; CLAIM: An added membar may not promise noreturn just because the source's trap does.
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define i32 @src(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @llvm.trap() noreturn
  unreachable
b:
  %r = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %r
}
define i32 @tgt(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @llvm.trap() noreturn
  unreachable
b:
  %r = atomicrmw add ptr %p, i32 1 monotonic
  call void @llvm.nvvm.membar.gl() noreturn
  ret i32 %r
}

