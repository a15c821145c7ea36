; CLAIM: A frozen argument keeps its object.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p) {
  store i8 1, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %f = freeze ptr %p
  %c = icmp eq ptr %f, %p
  %s = select i1 %c, ptr %f, ptr %p
  store i8 1, ptr %s
  ret void
}


