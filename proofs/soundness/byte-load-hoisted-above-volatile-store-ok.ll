; CLAIM: A load may be hoisted above a plain store to another object.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define i8 @src(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  store i32 1, ptr %p
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt(ptr %p, ptr %q)  "target-cpu"="gfx942"  {
e:
  %v = load i8, ptr %q
  store i32 1, ptr %p
  ret i8 %v
}
