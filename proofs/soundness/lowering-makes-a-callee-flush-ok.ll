; CLAIM: The nearest right rewrite is legal.
; ARGS: lowering-makes-a-callee-flush-ok.after.spvasm
; EXPECT: legal
target triple = "spirv64-unknown-unknown"
declare spir_func void @h()
define spir_kernel void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
call spir_func void @h()
ret void
}
