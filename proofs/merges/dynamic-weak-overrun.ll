; CLAIM: A weak [4 x i32] is accessed at element 40, and taken as dynamic shared memory.
; ARGS: --timeout 3
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
@s = weak addrspace(3) global [4 x i32] undef, align 4

define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="sm_90" "nvvm.reqntid"="64"   {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %a = getelementptr i32, ptr addrspace(1) %q, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %o = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="sm_90" "nvvm.reqntid"="64"   {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %a = getelementptr i32, ptr addrspace(1) %q, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %z = icmp eq i32 %t, 0
  br i1 %z, label %t1, label %e1
t1:
  store i32 0, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @s, i32 40), align 4
  br label %e1
e1:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %w = atomicrmw add ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @s, i32 40), i32 %v syncscope("block") monotonic
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %z, label %t2, label %e2
t2:
  %x = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @s, i32 40), align 4
  %o = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("device") monotonic
  br label %e2
e2:
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
