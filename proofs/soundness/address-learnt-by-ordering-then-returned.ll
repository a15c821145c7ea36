; CLAIM: A returned pointer keeps its object, also where an ordered icmp within one object shows the address.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define ptr @src(ptr %p, ptr %q, i64 %x, i64 %y)  "target-cpu"="gfx942"  {
e:
  ret ptr %p
}
define ptr @tgt(ptr %p, ptr %q, i64 %x, i64 %y)  "target-cpu"="gfx942"  {
e:
  %x1 = add i64 %x, -1
  %y1 = add i64 %y, -1
  %a = getelementptr i8, ptr %p, i64 %x
  %a1 = getelementptr i8, ptr %p, i64 %x1
  %b = getelementptr i8, ptr %q, i64 %y
  %b1 = getelementptr i8, ptr %q, i64 %y1
  %c1 = icmp ult ptr %a, %a1
  %c2 = icmp ult ptr %b, %b1
  %c = and i1 %c1, %c2
  %d = sub i64 %y, %x
  %o = getelementptr i8, ptr %q, i64 %d
  %r = select i1 %c, ptr %o, ptr %p
  ret ptr %r
}
