; CLAIM: `null` does not keep EXEC.
; ARGS: exec-saved-in-null.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: exec-saved-in-null-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a)  {
ret i32 %a
}
!0 = !{}
