; CLAIM: A pointer that passes through an alloca that also holds an integer keeps its object.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, ptr %q) {
  %a = alloca i64
  store i64 0, ptr %a
  %e = icmp eq ptr %p, %q
  br i1 %e, label %x, label %y
x:
  store ptr %p, ptr %a
  br label %o
y:
  %g = getelementptr i8, ptr %p, i64 1
  store ptr %g, ptr %a
  br label %o
o:
  %r = load ptr, ptr %a
  store i8 1, ptr %r
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %a = alloca i64
  store i64 0, ptr %a
  %e = icmp eq ptr %p, %q
  br i1 %e, label %x, label %y
x:
  store ptr %q, ptr %a
  br label %o
y:
  %g = getelementptr i8, ptr %p, i64 1
  store ptr %g, ptr %a
  br label %o
o:
  %r = load ptr, ptr %a
  store i8 1, ptr %r
  ret void
}


