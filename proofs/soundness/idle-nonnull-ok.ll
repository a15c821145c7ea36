; CLAIM: The nearest right neighbour of idle-nonnull.
; ARGS: idle-nonnull-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr dereferenceable_or_null(4) %q)  {
  %o = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

