; https://github.com/llvm/llvm-project/pull/200732

; CLAIM: PTX's f32 add to global memory flushes subnormals, which the default mode keeps.
; ARGS: native-add-flushes.ptx
; EXPECT: native=illegal
; NEEDS: ftz

; CLAIM: A loop around an ordinary add keeps them.
; ARGS: native-add-flushes.ptx
; EXPECT: loop=legal

target triple = "nvptx64-nvidia-cuda"

define float @native(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret float %old
}

define float @loop(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret float %old
}
