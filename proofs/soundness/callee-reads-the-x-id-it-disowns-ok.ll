; CLAIM: The callee may read it if it does not disown it.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @src(ptr addrspace(1) %p) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %i, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @tgt(ptr addrspace(1) %p) {
  %i = call i32 @h()
  store i32 %i, ptr addrspace(1) %p
  ret void
}

define internal i32 @h() noinline {
 %i = call i32 @llvm.amdgcn.workitem.id.x()
 ret i32 %i
}
