target triple = "wasm32-unknown-unknown"
define void @f(ptr %p){ call void @llvm.wasm.rethrow() cold
ret void }
