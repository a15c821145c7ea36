target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %v)  {
  %a = alloca i32
  store i32 7, ptr %a
  %m = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 -4)
%o = atomicrmw add ptr %m, i8 %v monotonic
  ret i8 %o
}

