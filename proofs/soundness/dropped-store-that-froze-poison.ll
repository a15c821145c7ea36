; CLAIM: A store of a frozen load may not be dropped where memory may hold poison that the function stored.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %b, i32 %x, i64 %i) {
  %y = add nsw i32 %x, 1
  store i32 %y, ptr %b
  %p = getelementptr i32, ptr %b, i64 %i
  %v = load i32, ptr %p
  %z = freeze i32 %v
  store i32 %z, ptr %p
  ret void
}

define void @tgt(ptr %b, i32 %x, i64 %i) {
  %y = add nsw i32 %x, 1
  store i32 %y, ptr %b
  %p = getelementptr i32, ptr %b, i64 %i
  ret void
}


