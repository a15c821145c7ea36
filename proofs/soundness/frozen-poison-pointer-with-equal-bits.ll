; CLAIM: A frozen poison pointer belongs to no object, whatever its bits.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p) {
  store i8 1, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %f = freeze ptr poison
  %c = icmp eq ptr %f, %p
  %s = select i1 %c, ptr %f, ptr %p
  store i8 1, ptr %s
  ret void
}


