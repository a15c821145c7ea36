; CLAIM: The fill bytes of `.p2align` are run.
; ARGS: padding-that-runs.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: padding-that-runs-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a, i32 %b)  {
ret i32 %b
}
!0 = !{}
