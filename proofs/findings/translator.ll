; translator.spvasm is what llvm-spirv 15 makes of this function.

; CLAIM: The translator gives a system-scope RMW device scope.
; ARGS: translator.spvasm
; EXPECT: weakened

; CLAIM: llc keeps the scope.
; ARGS: --lower spirv
; EXPECT: legal

target triple = "spir64-unknown-unknown"

define spir_func i32 @system_add(i32 addrspace(1)* %p, i32 %v) {
  %old = atomicrmw add i32 addrspace(1)* %p, i32 %v monotonic
  ret i32 %old
}
