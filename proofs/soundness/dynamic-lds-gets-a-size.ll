; CLAIM: A target may not turn dynamic LDS into a sized declaration.
; ARGS: dynamic-lds-gets-a-size.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
@c = external addrspace(3) global [0 x i32], align 4
define amdgpu_kernel void @f() {
  store i32 1, ptr addrspace(3) @c
  ret void
}
