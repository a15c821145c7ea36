; CLAIM: An unused load far past a table may fault.
; ARGS: load-past-implicit-arguments.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: load-past-implicit-arguments-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a)  {
ret i32 %a
}
!0 = !{}
