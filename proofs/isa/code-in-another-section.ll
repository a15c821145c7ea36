; CLAIM: An instruction in another section is not run.
; ARGS: code-in-another-section.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: code-in-a-subsection-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a, i32 %b)  {
ret i32 %b
}
!0 = !{}
