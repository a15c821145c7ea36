; CLAIM: Under FloatControls2, AllowContract on the sum fuses a product that went through a vector.
; ARGS: allow-contract-through-a-vector.after.spvasm
; EXPECT: unknown
target triple = "spirv64-unknown-unknown"

define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
%m = fmul float %a, %b
%s = fadd float %m, %c
store float %s, ptr addrspace(1) %q
ret void
}
