; CLAIM: A volatile store may not return, so an earlier RMW may not sink below it.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  %v = atomicrmw add ptr %q, i32 1 monotonic
  store volatile i32 1, ptr %p
  ret void
}
define void @tgt(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  store volatile i32 1, ptr %p
  %v = atomicrmw add ptr %q, i32 1 monotonic
  ret void
}
