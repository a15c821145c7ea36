target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr nonnull dereferenceable_or_null(4) %q)  {
  %o = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

