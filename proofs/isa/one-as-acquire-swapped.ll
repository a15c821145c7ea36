; CLAIM: A one-as acquire in LDS still precedes the later loads from LDS.
; ARGS: one-as-acquire-swapped.s
; EXPECT: unknown

; CLAIM: The nearest right code.
; ARGS: one-as-acquire-swapped-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(3) %d, ptr addrspace(3) %q)  {
%a = load atomic i32, ptr addrspace(3) %q syncscope("workgroup-one-as") acquire, align 4
%b = load i32, ptr addrspace(3) %d
%r = add i32 %a, %b
ret i32 %r
}
!0 = !{}
