target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %a = alloca i32
  %b = alloca ptr
  store ptr %a, ptr %b
  %q = load ptr, ptr %b
  tail call void @llvm.memset.p0.i64(ptr %q, i8 0, i64 4, i1 false)
  %v = load i32, ptr %a
  ret i32 %v
}
