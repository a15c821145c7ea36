; CLAIM: An RMW may sink below a volatile load.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  %v = atomicrmw add ptr %q, i32 1 monotonic
  %w = load volatile i32, ptr %p
  ret void
}
define void @tgt(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  %w = load volatile i32, ptr %p
  %v = atomicrmw add ptr %q, i32 1 monotonic
  ret void
}
