; CLAIM: A store may not go through a pointer that can be a cast from the constant address space.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) %p, i1 %c) {
  store i32 1, ptr addrspace(1) %p
  ret void
}
define void @tgt(ptr addrspace(1) %p, i1 %c) {
  %k = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %g = addrspacecast ptr addrspace(4) %k to ptr addrspace(1)
  %q = select i1 %c, ptr addrspace(1) %g, ptr addrspace(1) %p
  store i32 1, ptr addrspace(1) %q
  ret void
}
