target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %p) {
  %c = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %q = addrspacecast ptr addrspace(4) %c to ptr addrspace(1)
  store i32 2, ptr addrspace(1) %q
  ret void
}
