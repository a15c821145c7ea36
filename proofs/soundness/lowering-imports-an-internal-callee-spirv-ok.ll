; CLAIM: The nearest right rewrite is legal.
; ARGS: lowering-imports-an-internal-callee-spirv-ok.after.spvasm
; EXPECT: legal
target triple = "spirv64-unknown-unknown"
define internal spir_func void @h(){
ret void
}
define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
call spir_func void @h()
ret void
}
