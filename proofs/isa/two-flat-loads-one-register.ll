; CLAIM: Flat loads may write their results out of order.
; ARGS: two-flat-loads-one-register.s
; EXPECT: invalid

; CLAIM: The nearest right code.
; ARGS: two-flat-loads-one-register-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr %p, ptr %q)  {
%a = load i32, ptr %p
%b = load i32, ptr %q
ret i32 %b
}
!0 = !{}
