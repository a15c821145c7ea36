; CLAIM: Two copies of one load in an unrolled loop give pointers of different objects.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %x) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%n, %l]
  %g = getelementptr ptr, ptr %x, i64 %i
  %v = load ptr, ptr %g
  %n = add i64 %i, 1
  %c = icmp ult i64 %n, 2
  br i1 %c, label %l, label %o
o:
  store i8 1, ptr %v
  ret void
}

define void @tgt(ptr %x) {
  %v1 = load ptr, ptr %x
  %g = getelementptr ptr, ptr %x, i64 1
  %v2 = load ptr, ptr %g
  %c = icmp eq ptr %v1, %v2
  %s = select i1 %c, ptr %v1, ptr %v2
  store i8 1, ptr %s
  ret void
}


