; CLAIM: A lowering must keep the size of a sub-group.
; ARGS: lowering-drops-subgroup-size.after.spvasm
; EXPECT: unsupported
target triple = "spirv64-unknown-unknown"
!0 = !{i32 32}
define spir_kernel void @f(ptr addrspace(1)  %p, i32 %a, float %x, float %y, float %z) !intel_reqd_sub_group_size !0 {
%r = atomicrmw add ptr addrspace(1) %p, i32 %a syncscope("subgroup") monotonic
ret void
}
