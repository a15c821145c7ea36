; CLAIM: An RMW keeps its object, also where an ordered icmp within one object shows the address.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr addrspace(3) %p, ptr addrspace(3) %q, i32 %x, i32 %y)  "target-cpu"="gfx942"  {
e:
  %v = atomicrmw add ptr addrspace(3) %p, i32 1 monotonic
  ret void
}
define void @tgt(ptr addrspace(3) %p, ptr addrspace(3) %q, i32 %x, i32 %y)  "target-cpu"="gfx942"  {
e:
  %x1 = add i32 %x, -1
  %y1 = add i32 %y, -1
  %a = getelementptr i8, ptr addrspace(3) %p, i32 %x
  %a1 = getelementptr i8, ptr addrspace(3) %p, i32 %x1
  %b = getelementptr i8, ptr addrspace(3) %q, i32 %y
  %b1 = getelementptr i8, ptr addrspace(3) %q, i32 %y1
  %c1 = icmp ult ptr addrspace(3) %a, %a1
  %c2 = icmp ult ptr addrspace(3) %b, %b1
  %c = and i1 %c1, %c2
  %d = sub i32 %y, %x
  %o = getelementptr i8, ptr addrspace(3) %q, i32 %d
  %r = select i1 %c, ptr addrspace(3) %o, ptr addrspace(3) %p
  %v = atomicrmw add ptr addrspace(3) %r, i32 1 monotonic
  ret void
}
