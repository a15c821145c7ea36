; CLAIM: It may be rebuilt by inttoptr of the loaded integer.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %x, ptr %q) {
  %v = load ptr, ptr %x
  store i8 1, ptr %v
  ret void
}

define void @tgt(ptr %x, ptr %q) {
  %v = load i64, ptr %x
  %s = inttoptr i64 %v to ptr
  store i8 1, ptr %s
  ret void
}


