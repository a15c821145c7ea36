; CLAIM: `v_writelane` ignores EXEC.
; ARGS: writelane-with-no-lane-on.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: writelane-with-no-lane-on-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a)  {
ret i32 %a
}
!0 = !{}
