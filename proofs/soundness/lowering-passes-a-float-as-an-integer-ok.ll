; CLAIM: The nearest right rewrite is legal.
; ARGS: lowering-passes-a-float-as-an-integer-ok.after.spvasm
; EXPECT: legal
target triple = "spirv64-unknown-unknown"
declare spir_func void @h(float)
define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
call spir_func void @h(float %a)
ret void
}
