; CLAIM: An inbounds step is bounded by the object of its base, not by one with the same bits.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define i64 @src(ptr %p, ptr %q) {
  %y = getelementptr inbounds i8, ptr %p, i64 4
  %r = ptrtoint ptr %y to i64
  ret i64 %r
}

define i64 @tgt(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  %z = select i1 %c, ptr %q, ptr %p
  %y = getelementptr inbounds i8, ptr %z, i64 4
  %r = ptrtoint ptr %y to i64
  ret i64 %r
}


