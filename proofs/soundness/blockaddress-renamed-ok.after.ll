target triple = "x86_64-unknown-linux-gnu"
@tbl = constant ptr blockaddress(@f, %aa)
define void @f(ptr %p)  {
  %d = load ptr, ptr @tbl
  indirectbr ptr %d, [label %aa, label %bb]
  aa:
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret void
  bb:
  ret void
}

