; CLAIM: A target may not promise that an intrinsic which throws does not unwind.
; ARGS: nounwind-added-to-rethrow.after.ll
; EXPECT: unsupported
target triple = "wasm32-unknown-unknown"
define void @f(ptr %p){ call void @llvm.wasm.rethrow()
ret void }
