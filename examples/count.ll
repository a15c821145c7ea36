; Each work-item adds one to a counter. LLVM's atomic optimizer adds a whole wave's ones at once.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @count(ptr addrspace(1) %total) {
  %old = atomicrmw fadd ptr addrspace(1) %total, float 1.0 monotonic
  ret void
}
