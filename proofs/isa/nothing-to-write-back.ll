; CLAIM: A kernel that has only read needs no writeback, so llc's missing wait does no harm.
; ARGS: --function after_a_load --lower amdgcn --mcpu gfx942
; EXPECT: legal

; CLAIM: After a store it does.
; ARGS: --function after_a_store --lower amdgcn --mcpu gfx942
; EXPECT: weakened

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @after_a_load(ptr addrspace(1) %in, ptr addrspace(1) %flag) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %v = load i32, ptr addrspace(1) %own
  store atomic i32 %v, ptr addrspace(1) %flag syncscope("agent") release, align 4
  ret void
}

define amdgpu_kernel void @after_a_store(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store volatile i32 1, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %flag syncscope("agent") release, align 4
  ret void
}
