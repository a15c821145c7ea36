; CLAIM: A right two-bin shared histogram is called illegal, since the order search makes an access of equal threads twice.
; ARGS: --timeout 3
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
@s = internal addrspace(3) global [64 x i32] undef, align 16

define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="sm_90" "nvvm.reqntid"="64"   {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %k = and i32 %t, 1
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %k
  %o = atomicrmw add ptr addrspace(1) %a, i32 1 syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) "target-cpu"="sm_90" "nvvm.reqntid"="64"   {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %k = and i32 %t, 1
  %m = getelementptr i32, ptr addrspace(3) @s, i32 %k
  %z = icmp ult i32 %t, 2
  br i1 %z, label %t1, label %e1
t1:
  store i32 0, ptr addrspace(3) %m, align 4
  br label %e1
e1:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %w = atomicrmw add ptr addrspace(3) %m, i32 1 syncscope("block") monotonic
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %z, label %t2, label %e2
t2:
  %x = load i32, ptr addrspace(3) %m, align 4
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %k
  %o = atomicrmw add ptr addrspace(1) %a, i32 %x syncscope("device") monotonic
  br label %e2
e2:
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
