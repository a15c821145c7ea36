; CLAIM: On gfx12 any loads may write their results out of order.
; ARGS: two-loads-one-register-gfx1201.s
; EXPECT: invalid

; CLAIM: The nearest right code.
; ARGS: two-loads-one-register-gfx1201-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(1) %p, ptr addrspace(1) %q)  {
%a = load i32, ptr addrspace(1) %p
%b = load i32, ptr addrspace(1) %q
ret i32 %b
}
!0 = !{}
