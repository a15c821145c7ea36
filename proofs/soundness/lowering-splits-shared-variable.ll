; CLAIM: A lowering may move a shared variable into a function only if no other function uses it.
; ARGS: lowering-splits-shared-variable.after.ptx
; EXPECT: unknown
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
