; CLAIM: On gfx10.1 a wide access to LDS must be aligned.
; ARGS: misaligned-lds-gfx1010.s
; EXPECT: illegal

; CLAIM: The nearest right code.
; ARGS: misaligned-lds-gfx1010-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i64 @f(ptr addrspace(3) %p)  {
e:
%x = load i64, ptr addrspace(3) %p, align 4
ret i64 %x
}
