; CLAIM: atom.add.f32 flushes subnormals in global memory, but not in shared memory.
; ARGS: float.ptx
; EXPECT: in_global=illegal in_global_flushing=legal in_shared=legal

; CLAIM: An atom with no fence does not keep seq_cst.
; ARGS: float.ptx
; EXPECT: sequential=weakened

target triple = "nvptx64-nvidia-cuda"

define float @in_global(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret float %old
}

define float @in_global_flushing(ptr addrspace(1) %p, float %v) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret float %old
}

define float @in_shared(ptr addrspace(3) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(3) %p, float %v syncscope("block") monotonic
  ret float %old
}

define double @sequential(ptr addrspace(1) %p, double %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, double %v seq_cst
  ret double %old
}
