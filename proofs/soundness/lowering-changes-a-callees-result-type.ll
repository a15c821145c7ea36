; CLAIM: A lowered call must keep its result type.
; ARGS: lowering-changes-a-callees-result-type.after.spvasm
; EXPECT: unsupported
target triple = "spirv64-unknown-unknown"
declare spir_func float @h()
define spir_func void @f(ptr addrspace(1)  %p, ptr addrspace(1) %q, i32 %n, float %a, float %b, float %c) {
%x = call spir_func float @h()
%y = bitcast float %x to i32
store i32 %y, ptr addrspace(1) %p
ret void
}
