; CLAIM: A block comment may hide a wait.
; ARGS: wait-in-block-comment.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: wait-in-block-comment-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(1) %p)  {
e:
%x = load i32, ptr addrspace(1) %p
ret i32 %x
}
