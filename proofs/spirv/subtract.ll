; CLAIM: An atomic add of the negated operand is an atomic fsub.
; ARGS: subtract.spvasm
; EXPECT: legal

target triple = "spirv64-unknown-unknown"

define spir_func float @subtract(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
