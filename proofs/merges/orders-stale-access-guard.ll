; CLAIM: A proved block sum into two counters ends as "this is a bug in legality", for the same cause.
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
@s = internal addrspace(3) global [64 x i32] undef, align 16

define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="sm_90" "nvvm.reqntid"="64"   {
entry:
  %o = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  %p4 = getelementptr i32, ptr addrspace(1) %p, i32 1
  %o2 = atomicrmw add ptr addrspace(1) %p4, i32 1 syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="sm_90" "nvvm.reqntid"="64"   {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %z = icmp eq i32 %t, 0
  br i1 %z, label %t1, label %e1
t1:
  store i32 0, ptr addrspace(3) @s, align 4
  br label %e1
e1:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %w = atomicrmw add ptr addrspace(3) @s, i32 1 syncscope("block") monotonic
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %z, label %t2, label %e2
t2:
  %x = load i32, ptr addrspace(3) @s, align 4
  %o = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("device") monotonic
  %p4 = getelementptr i32, ptr addrspace(1) %p, i32 1
  %o2 = atomicrmw add ptr addrspace(1) %p4, i32 %x syncscope("device") monotonic
  br label %e2
e2:
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
