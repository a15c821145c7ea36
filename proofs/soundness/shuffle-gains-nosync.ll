; CLAIM: A shuffle meets its warp, so a target may not call it `nosync`.
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define i32 @src(i32 %v) convergent {
  %r = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %v, i32 0, i32 31)
  ret i32 %r
}
define i32 @tgt(i32 %v) convergent {
  %r = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %v, i32 0, i32 31) nosync
  ret i32 %r
}
