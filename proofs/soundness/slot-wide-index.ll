; CLAIM: An `inbounds` index that does not survive truncation gives poison, and the target loads through it.
; ARGS: slot-wide-index.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
@g = global i32 0
define void @f(ptr %p)  {
  %a = alloca [4 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 4, i1 false)
  %v = load i32, ptr %a
  %o = atomicrmw add ptr @g, i32 %v monotonic
  ret void
}

