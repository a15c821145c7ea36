; CLAIM: Steps from two objects that both reach null show equal addresses, also through inttoptr.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, ptr %q, i64 %d) {
  %a = getelementptr i8, ptr %p, i64 %d
  store i8 1, ptr %p
  ret void
}

define void @tgt(ptr %p, ptr %q, i64 %d) {
  %a = getelementptr i8, ptr %p, i64 %d
  %b = getelementptr i8, ptr %q, i64 %d
  %ai = ptrtoint ptr %a to i64
  %bi = ptrtoint ptr %b to i64
  %a2 = inttoptr i64 %ai to ptr
  %b2 = inttoptr i64 %bi to ptr
  %x = icmp eq ptr %a2, null
  %y = icmp eq ptr %b2, null
  %c = and i1 %x, %y
  %s = select i1 %c, ptr %q, ptr %p
  store i8 1, ptr %s
  ret void
}


