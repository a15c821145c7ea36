; CLAIM: AllowContract may drop the rounding of any operation that produces an operand.
; ARGS: allow-contract-of-two-products.after.spvasm
; EXPECT: unknown
target triple = "spirv64-unknown-unknown"

define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
%m = fmul float %a, %b
%s = fmul float %m, %c
store float %s, ptr addrspace(1) %q
ret void
}
