target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p, ptr %q) {
%a = call ptr @llvm.ptrmask.p0.i64(ptr captures(address) %p, i64 -4)
%i = ptrtoint ptr %a to i32
%b = call ptr @llvm.ptrmask.p0.i64(ptr captures(address) %q, i64 -1)
store i32 1, ptr %b
ret i32 %i
}

