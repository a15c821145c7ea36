; CLAIM: A loaded pointer may not be rebuilt as an offset from an unrelated argument.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %x, ptr %q) {
  %v = load ptr, ptr %x
  store i8 1, ptr %v
  ret void
}

define void @tgt(ptr %x, ptr %q) {
  %v = load i64, ptr %x
  %b = ptrtoint ptr %q to i64
  %e = sub i64 %v, %b
  %s = getelementptr i8, ptr %q, i64 %e
  store i8 1, ptr %s
  ret void
}


