; https://github.com/llvm/llvm-project/pull/221425

; CLAIM: As a native add of the negated operand, an fsub starts to flush subnormals.
; ARGS: fsub-as-native-add.ptx
; EXPECT: ieee=illegal
; NEEDS: ftz

; CLAIM: In a function that flushes anyway, the arithmetic is right.
; ARGS: fsub-as-native-add.ptx
; EXPECT: flushing=legal

; CLAIM: On sm_60 an atom has no ordering, so acq_rel is lost with the loop's fences.
; ARGS: fsub-as-native-add.ptx
; EXPECT: unfenced=weakened

; CLAIM: A membar on each side keeps it.
; ARGS: fsub-as-native-add.ptx
; EXPECT: fenced=legal

target triple = "nvptx64-nvidia-cuda"

define float @ieee(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret float %old
}

define float @flushing(ptr addrspace(1) %p, float %v) #0 {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret float %old
}

define float @unfenced(ptr addrspace(1) %p, float %v) #0 {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v syncscope("device") acq_rel
  ret float %old
}

define float @fenced(ptr addrspace(1) %p, float %v) #0 {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v syncscope("device") acq_rel
  ret float %old
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
