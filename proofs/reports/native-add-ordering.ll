; https://github.com/llvm/llvm-project/pull/179553

; CLAIM: A bare atom is relaxed and covers one device, where the source is seq_cst across the system.
; ARGS: native-add-ordering.ptx
; EXPECT: bare=weakened

; CLAIM: A fence and an acquiring atom, both at system scope, keep that.
; ARGS: native-add-ordering.ptx
; EXPECT: fenced=legal

target triple = "nvptx64-nvidia-cuda"

define float @bare(ptr addrspace(1) %p, float %v) #0 {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v seq_cst
  ret float %old
}

define float @fenced(ptr addrspace(1) %p, float %v) #0 {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v seq_cst
  ret float %old
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
