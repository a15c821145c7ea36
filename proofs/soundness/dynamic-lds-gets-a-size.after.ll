target triple = "amdgcn-amd-amdhsa"
@c = external addrspace(3) global [100 x i32], align 4
define amdgpu_kernel void @f() {
  store i32 1, ptr addrspace(3) @c
  ret void
}
