; CLAIM: The right neighbour of added-noalias-addrspace-of-own-space-7.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
!0 = !{i32 7, i32 8}
define i32 @src(ptr addrspace(7) %p) {
  %r = atomicrmw add ptr addrspace(7) %p, i32 1 monotonic
  ret i32 %r
}
define i32 @tgt(ptr addrspace(7) %p) {
  %r = atomicrmw add ptr addrspace(7) %p, i32 1 monotonic
  ret i32 %r
}
