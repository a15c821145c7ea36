; CLAIM: A store of the very pointer that was loaded may go.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %x, ptr %p) {
  %v = load ptr, ptr %x
  %c = icmp eq ptr %v, %p
  br i1 %c, label %a, label %b
a:
  store ptr %v, ptr %x
  br label %b
b:
  ret void
}

define void @tgt(ptr %x, ptr %p) {
  %v = load ptr, ptr %x
  ret void
}


