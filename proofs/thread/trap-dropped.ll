; CLAIM: With v = 7 the source traps, which is defined, and leaves memory alone.
; EXPECT: illegal
define void @src(ptr %p, i32 %v) {
  %bad = icmp eq i32 %v, 7
  br i1 %bad, label %stop, label %go
stop:
  call void @llvm.trap()
  unreachable
go:
  %r = atomicrmw add ptr %p, i32 %v monotonic
  ret void
}
define void @tgt(ptr %p, i32 %v) {
  %r = atomicrmw add ptr %p, i32 %v monotonic
  ret void
}
