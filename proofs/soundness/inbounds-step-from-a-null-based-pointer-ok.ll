; CLAIM: Without inbounds it is not.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"

define i64 @src(ptr %p) {
  %y = getelementptr inbounds i8, ptr %p, i64 4
  %r = ptrtoint ptr %y to i64
  ret i64 %r
}

define i64 @tgt(ptr %p) {
  %a = ptrtoint ptr %p to i64
  %z = getelementptr i8, ptr null, i64 %a
  %y = getelementptr i8, ptr %z, i64 4
  %r = ptrtoint ptr %y to i64
  ret i64 %r
}


