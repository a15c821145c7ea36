target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p){ call void @llvm.objc.release(ptr %p) nofree
ret void }
