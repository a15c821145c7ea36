; CLAIM: The nearest right rewrite is legal.
; ARGS: nounwind-added-to-rethrow-ok.after.ll
; EXPECT: legal
target triple = "wasm32-unknown-unknown"
define void @f(ptr %p){ call void @llvm.wasm.rethrow()
ret void }
