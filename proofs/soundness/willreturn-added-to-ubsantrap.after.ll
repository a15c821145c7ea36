target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p){ call void @llvm.ubsantrap(i8 1) willreturn
ret void }
