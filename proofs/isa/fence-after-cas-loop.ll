; CLAIM: llc leaves the invalidate before the lanes are turned on again, where it serves them all.
; ARGS: --lower amdgcn --mcpu gfx1201
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %p, i32 %v, i1 %c) {
entry:
  br i1 %c, label %then, label %end

then:
  %old = atomicrmw nand ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  fence syncscope("agent") acquire
  br label %end

end:
  ret void
}
