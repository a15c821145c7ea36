; CLAIM: The nearest right neighbour of blockaddress-renamed.
; ARGS: blockaddress-renamed-ok.after.ll
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
@tbl = constant ptr blockaddress(@f, %aa)
define void @f(ptr %p)  {
  %d = load ptr, ptr @tbl
  indirectbr ptr %d, [label %aa, label %bb]
  aa:
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
  bb:
  ret void
}

