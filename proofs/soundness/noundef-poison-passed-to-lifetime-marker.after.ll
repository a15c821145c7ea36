target triple = "x86_64-unknown-linux-gnu"
define void @f(){ call void @llvm.lifetime.start.p0(ptr noundef poison)
ret void }
