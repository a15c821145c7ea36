; CLAIM: The nearest right rewrite is legal.
; ARGS: allow-reassoc-on-the-consumer-alone-ok.after.spvasm
; EXPECT: legal
target triple = "spirv64-unknown-unknown"

define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
%m = fadd float %a, %b
%s = fadd float %m, %c
store float %s, ptr addrspace(1) %q
ret void
}
