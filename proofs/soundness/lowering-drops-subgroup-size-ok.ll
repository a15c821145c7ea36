; CLAIM: The nearest right rewrite stays legal.
; ARGS: lowering-drops-subgroup-size-ok.after.spvasm
; EXPECT: legal
target triple = "spirv64-unknown-unknown"
!0 = !{i32 32}
define spir_kernel void @f(ptr addrspace(1)  %p, i32 %a, float %x, float %y, float %z) !intel_reqd_sub_group_size !0 {
%r = atomicrmw add ptr addrspace(1) %p, i32 %a syncscope("subgroup") monotonic
ret void
}
