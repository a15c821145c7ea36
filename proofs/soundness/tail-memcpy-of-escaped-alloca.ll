; CLAIM: A tail call may not read the caller's alloca, even through a pointer that was loaded.
; ARGS: tail-memcpy-of-escaped-alloca.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr %p, i32 %x) {
  %a = alloca i32
  %b = alloca ptr
  store ptr %a, ptr %b
  %q = load ptr, ptr %b
  store i32 %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}
