; CLAIM: `dereferenceable_or_null` implies `noundef`, so the added `nonnull` makes a null argument undefined behaviour.
; ARGS: idle-nonnull.after.ll
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr dereferenceable_or_null(4) %q)  {
  %o = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

