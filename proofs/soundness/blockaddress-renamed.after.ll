target triple = "x86_64-unknown-linux-gnu"
@tbl = constant ptr blockaddress(@f, %aa)
define void @f(ptr %p)  {
  %d = load ptr, ptr @tbl
  indirectbr ptr %d, [label %bb, label %aa]
  bb:
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
  aa:
  ret void
}

