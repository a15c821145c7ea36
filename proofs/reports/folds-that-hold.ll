; InstCombine makes each of these folds. A checker that refutes one raises a false alarm.

; CLAIM: Adding 0 may become or with 0.
; ARGS: --passes instcombine
; EXPECT: add_zero=legal

; CLAIM: Subtracting +0.0 may become adding -0.0.
; ARGS: --passes instcombine
; EXPECT: fsub_zero=legal

; CLAIM: A maximum with +Inf may become an exchange: a signalling NaN in memory may be treated as quiet.
; ARGS: --passes instcombine
; EXPECT: fmax_infinity=legal

; CLAIM: Adding a NaN may become an exchange with that NaN, even a signalling one.
; ARGS: --passes instcombine
; EXPECT: fadd_quiet_nan=legal fadd_signalling_nan=legal

define i32 @add_zero(ptr %p) {
  %old = atomicrmw add ptr %p, i32 0 monotonic
  ret i32 %old
}

define float @fsub_zero(ptr %p) {
  %old = atomicrmw fsub ptr %p, float 0.0 monotonic
  ret float %old
}

define float @fmax_infinity(ptr %p) {
  %old = atomicrmw fmax ptr %p, float 0x7FF0000000000000 monotonic
  ret float %old
}

define float @fadd_quiet_nan(ptr %p) {
  %old = atomicrmw fadd ptr %p, float 0x7FF8000000000000 monotonic
  ret float %old
}

define float @fadd_signalling_nan(ptr %p) {
  %old = atomicrmw fadd ptr %p, float 0x7FF4000000000000 monotonic
  ret float %old
}
