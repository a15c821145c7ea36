; CLAIM: A writeback cannot pass on what a pending read has yet to acquire.
; ARGS: writeback-before-acquire.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: writeback-before-acquire-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(3) %l, ptr addrspace(1) %p)  {
e:
%x = load atomic i32, ptr addrspace(3) %l syncscope("workgroup") acquire, align 4
store atomic i32 %x, ptr addrspace(1) %p release, align 4
ret void
}
