; CLAIM: captures(address) on one ptrmask does not hold of another whose result is stored through.
; ARGS: captures-copied-to-another-ptrmask.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p, ptr %q) {
%a = call ptr @llvm.ptrmask.p0.i64(ptr captures(address) %p, i64 -4)
%i = ptrtoint ptr %a to i32

store i32 1, ptr %q
ret i32 %i
}

