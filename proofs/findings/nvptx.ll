; CLAIM: An f32 add to global memory flushes subnormals in the default mode.
; ARGS: --lower ptx --mcpu sm_70
; EXPECT: global_fadd=illegal
; NEEDS: ftz

; CLAIM: So does one through a generic pointer.
; ARGS: --lower ptx --mcpu sm_70
; EXPECT: generic_fadd=illegal
; NEEDS: ftz

; CLAIM: One to shared memory keeps subnormal inputs that the function's mode must flush.
; ARGS: --lower ptx --mcpu sm_70
; EXPECT: shared_fadd=illegal

; CLAIM: A native RMW loses its ordering.
; ARGS: --lower ptx --mcpu sm_70
; EXPECT: acq_rel_add=weakened

; CLAIM: It loses system scope.
; ARGS: --lower ptx --mcpu sm_70
; EXPECT: system_add=weakened

; CLAIM: It loses volatile, which atom cannot express.
; ARGS: --lower ptx --mcpu sm_70
; EXPECT: volatile_add=weakened

target triple = "nvptx64-nvidia-cuda"

define float @global_fadd(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret float %old
}

define float @generic_fadd(ptr %p, float %v) {
  %old = atomicrmw fadd ptr %p, float %v syncscope("device") monotonic
  ret float %old
}

define float @shared_fadd(ptr addrspace(3) %p, float %v) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %old = atomicrmw fadd ptr addrspace(3) %p, float %v syncscope("device") monotonic
  ret float %old
}

define i32 @acq_rel_add(ptr addrspace(1) %p, i32 %v) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("device") acq_rel
  ret i32 %old
}

define i32 @system_add(ptr addrspace(1) %p, i32 %v) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

define i32 @volatile_add(ptr addrspace(1) %p, i32 %v) {
  %old = atomicrmw volatile add ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  ret i32 %old
}
