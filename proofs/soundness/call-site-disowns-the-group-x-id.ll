; CLAIM: A call site that disowns the x id of the group may not lead to a read of it.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @src(ptr addrspace(1) %p) {
  %i = call i32 @llvm.amdgcn.workgroup.id.x()
  store i32 %i, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @tgt(ptr addrspace(1) %p) {
  %i = call i32 @h() "amdgpu-no-workgroup-id-x"
  store i32 %i, ptr addrspace(1) %p
  ret void
}

define internal i32 @h() noinline {
  %i = call i32 @llvm.amdgcn.workgroup.id.x()
  ret i32 %i
}

