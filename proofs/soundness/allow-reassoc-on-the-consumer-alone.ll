; CLAIM: Under FloatControls2, AllowReassoc on the outer sum is enough to reassociate.
; ARGS: allow-reassoc-on-the-consumer-alone.after.spvasm
; EXPECT: unknown
target triple = "spirv64-unknown-unknown"

define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
%m = fadd float %a, %b
%s = fadd float %m, %c
store float %s, ptr addrspace(1) %q
ret void
}
