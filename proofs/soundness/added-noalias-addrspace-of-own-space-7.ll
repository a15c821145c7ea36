; CLAIM: A target may not rule out address space 7 on an access through it.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
!0 = !{i32 7, i32 8}
define i32 @src(ptr addrspace(7) %p) {
  %r = atomicrmw add ptr addrspace(7) %p, i32 1 monotonic
  ret i32 %r
}
define i32 @tgt(ptr addrspace(7) %p) {
  %r = atomicrmw add ptr addrspace(7) %p, i32 1 monotonic, !noalias.addrspace !0
  ret i32 %r
}
