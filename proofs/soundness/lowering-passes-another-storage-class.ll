; CLAIM: A lowered call must keep the storage class of a pointer.
; ARGS: lowering-passes-another-storage-class.after.spvasm
; EXPECT: unsupported
target triple = "spirv64-unknown-unknown"
declare spir_func void @h(ptr addrspace(1))
define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
call spir_func void @h(ptr addrspace(1) %p)
ret void
}
