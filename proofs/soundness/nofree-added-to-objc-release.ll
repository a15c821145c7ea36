; CLAIM: A target may not promise that an intrinsic which frees does not.
; ARGS: nofree-added-to-objc-release.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p){ call void @llvm.objc.release(ptr %p)
ret void }
