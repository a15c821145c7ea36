target datalayout = "e-i64:32"
define ptr @f(ptr %p) {
  %r = call ptr @llvm.preserve.array.access.index.p0.p0(ptr elementtype([4 x {i8,i64}]) %p, i32 1, i32 1)
  ret ptr %r
}

