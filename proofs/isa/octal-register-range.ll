; CLAIM: A leading zero makes a register range octal.
; ARGS: octal-register-range.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: octal-register-range-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(1) %p)  {
e:
%x = load i32, ptr addrspace(1) %p
ret i32 %x
}
