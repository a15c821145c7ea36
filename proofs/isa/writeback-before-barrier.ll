; CLAIM: A writeback before a barrier does not serve after it.
; ARGS: writeback-before-barrier.s
; EXPECT: weakened

; CLAIM: The nearest right code.
; ARGS: writeback-before-barrier-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %p)  {
e:
fence syncscope("workgroup") release
call void @llvm.amdgcn.s.barrier()
fence syncscope("workgroup") acquire
store atomic i32 1, ptr addrspace(1) %p release, align 4
ret void
}
