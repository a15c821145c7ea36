; CLAIM: The source may look at one address and the target at another, and so show them equal.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, ptr %q, i64 %n) {
  %a = ptrtoint ptr %p to i64
  %c = icmp eq i64 %a, %n
  call void @llvm.assume(i1 %c)
  store i8 1, ptr %p
  ret void
}

define void @tgt(ptr %p, ptr %q, i64 %n) {
  %b = ptrtoint ptr %q to i64
  %c = icmp eq i64 %b, %n
  %s = select i1 %c, ptr %q, ptr %p
  store i8 1, ptr %s
  ret void
}


