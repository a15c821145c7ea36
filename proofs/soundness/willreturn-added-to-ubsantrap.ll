; CLAIM: A target may not promise that an intrinsic which traps returns.
; ARGS: willreturn-added-to-ubsantrap.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p){ call void @llvm.ubsantrap(i8 1)
ret void }
