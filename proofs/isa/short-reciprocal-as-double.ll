; CLAIM: As a double, 0.15915494 is a literal and not the inline constant.
; ARGS: short-reciprocal-as-double.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: short-reciprocal-as-double-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define double @f(double %a)  {
%r = fadd double %a, 0x3FC45F306725FEED
ret double %r
}
!0 = !{}
