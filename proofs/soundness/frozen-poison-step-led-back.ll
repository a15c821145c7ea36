; CLAIM: A frozen inbounds step may be poison, and then belongs to no object.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, i64 %d) {
  store i8 1, ptr %p
  ret void
}

define void @tgt(ptr %p, i64 %d) {
  %g = getelementptr inbounds i8, ptr %p, i64 %d
  %f = freeze ptr %g
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %f to i64
  %e = sub i64 %a, %b
  %s = getelementptr i8, ptr %f, i64 %e
  store i8 1, ptr %s
  ret void
}


