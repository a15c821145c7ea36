; CLAIM: `v_mad_f32` flushes its result in every mode.
; ARGS: mad-flushes-results.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: mad-flushes-results-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define float @f(float %a, float %b, float %c) "denormal-fp-math-f32"="ieee,preserve-sign" {
%m = fmul float %a, %b
%r = fadd float %m, %c
ret float %r
}
!0 = !{}
