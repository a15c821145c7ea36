; CLAIM: With i = -p, j = -q, k = p the source adds to *p, and the target does so through a pointer based on q.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define i32 @src(ptr %p, ptr %q, i64 %i, i64 %j, i64 %k) {
  %a=getelementptr i8, ptr %p, i64 %i
  %b=getelementptr i8, ptr %q, i64 %j
  %x=icmp eq ptr %a, null
  %y=icmp eq ptr %b, null
  %c=and i1 %x, %y
  %s=select i1 %c, ptr %a, ptr %a
  %t=getelementptr i8, ptr %s, i64 %k
  %r=atomicrmw add ptr %t, i32 1 monotonic
  ret i32 %r
}
define i32 @tgt(ptr %p, ptr %q, i64 %i, i64 %j, i64 %k) {
  %a=getelementptr i8, ptr %p, i64 %i
  %b=getelementptr i8, ptr %q, i64 %j
  %x=icmp eq ptr %a, null
  %y=icmp eq ptr %b, null
  %c=and i1 %x, %y
  %s=select i1 %c, ptr %b, ptr %a
  %t=getelementptr i8, ptr %s, i64 %k
  %r=atomicrmw add ptr %t, i32 1 monotonic
  ret i32 %r
}
