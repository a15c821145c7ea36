; CLAIM: A store of a pointer may not be dropped because memory holds the same bits, which may belong to another object.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %x, ptr %p) {
  %v = load ptr, ptr %x
  %c = icmp eq ptr %v, %p
  br i1 %c, label %a, label %b
a:
  store ptr %p, ptr %x
  br label %b
b:
  ret void
}

define void @tgt(ptr %x, ptr %p) {
  %v = load ptr, ptr %x
  ret void
}


