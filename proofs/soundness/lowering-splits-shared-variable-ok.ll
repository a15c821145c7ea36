; CLAIM: The nearest right rewrite stays legal.
; ARGS: lowering-splits-shared-variable-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
@s = internal addrspace(3) global i32 undef, align 4
define internal i32 @g(i32 %i) {
%u = atomicrmw add ptr addrspace(3) @s, i32 1 syncscope("device") monotonic
ret i32 %u
}
define ptx_kernel void @f(ptr  %p, ptr %q, i32 %a) {
%u = atomicrmw add ptr addrspace(3) @s, i32 1 syncscope("device") monotonic
%v = call i32 @g(i32 %a)
store i32 %v, ptr %p
ret void
}
