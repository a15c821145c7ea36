; CLAIM: A call of an internal function may not become a call of an imported one.
; ARGS: lowering-imports-an-internal-callee-spirv.after.spvasm
; EXPECT: unsupported
target triple = "spirv64-unknown-unknown"
define internal spir_func void @h(){
ret void
}
define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
call spir_func void @h()
ret void
}
