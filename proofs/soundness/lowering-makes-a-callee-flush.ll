; CLAIM: An imported callee runs under the denormal mode of the entry point, which a lowering must keep.
; ARGS: lowering-makes-a-callee-flush.after.spvasm
; EXPECT: unsupported
target triple = "spirv64-unknown-unknown"
declare spir_func void @h()
define spir_kernel void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
call spir_func void @h()
ret void
}
