; CLAIM: A volatile store may not return, so a load that may be undefined may not be hoisted above it.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define i8 @src(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  store volatile i32 1, ptr %p
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  %v = load i8, ptr %q
  store volatile i32 1, ptr %p
  ret i8 %v
}
