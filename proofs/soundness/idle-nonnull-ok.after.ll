target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr nonnull %q)  {
  %o = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

