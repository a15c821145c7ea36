target triple = "x86_64-unknown-linux-gnu"
@g = global i32 0
define void @f(ptr %p)  {
  %a = alloca [4 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 4, i1 false)
  %b = getelementptr inbounds {}, ptr %a, i128 18446744073709551616
%v = load i32, ptr %b
  %o = atomicrmw add ptr @g, i32 %v monotonic
  ret void
}

