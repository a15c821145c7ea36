; CLAIM: With no OS, unaligned access is not turned on.
; ARGS: misaligned-with-no-os.s
; EXPECT: illegal

; CLAIM: The nearest right code.
; ARGS: misaligned-with-no-os-right.s
; EXPECT: legal

target triple = "amdgcn"

define i32 @f(ptr addrspace(3) %p)  {
e:
%x = load i32, ptr addrspace(3) %p, align 1
ret i32 %x
}
