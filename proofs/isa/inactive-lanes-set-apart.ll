; CLAIM: A VGPR that the lanes which are off write apart raises no alarm.
; ARGS: inactive-lanes-set-apart.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: inactive-lanes-set-apart-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @f(ptr addrspace(1) %o)  {
%t=call i32 @llvm.amdgcn.workitem.id.x()
%s=call i32 @llvm.amdgcn.set.inactive.i32(i32 %t,i32 0)
%d=call i32 @llvm.amdgcn.update.dpp.i32(i32 0,i32 %s,i32 273,i32 15,i32 15,i1 true)
%w=call i32 @llvm.amdgcn.strict.wwm.i32(i32 %d)
%q=getelementptr i32,ptr addrspace(1) %o,i32 %t
store i32 %w,ptr addrspace(1) %q
ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.update.dpp.i32(i32,i32,i32,i32,i32,i1)
declare i32 @llvm.amdgcn.set.inactive.i32(i32,i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
