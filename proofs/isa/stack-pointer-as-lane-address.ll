; CLAIM: s32 counts the bytes of a whole wave.
; ARGS: stack-pointer-as-lane-address.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: stack-pointer-as-lane-address-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a)  {
ret i32 %a
}
!0 = !{}
