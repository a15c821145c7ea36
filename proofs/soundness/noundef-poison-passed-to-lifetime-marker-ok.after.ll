target triple = "x86_64-unknown-linux-gnu"
define void @f(){ call void @llvm.lifetime.start.p0(ptr poison)
ret void }
