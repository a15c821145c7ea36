; CLAIM: A harmless barrier of one warp alone makes the replay let the other warp through the group's barrier early.
; ARGS: --timeout 3
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
@s = internal addrspace(3) global [128 x i32] undef, align 16
define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) convergent "target-cpu"="sm_80" "nvvm.reqntid"="64"   {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %a = getelementptr i32, ptr addrspace(1) %in, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %r = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) convergent "target-cpu"="sm_80" "nvvm.reqntid"="64"   {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %a = getelementptr i32, ptr addrspace(1) %in, i32 %t
  %v = load i32, ptr addrspace(1) %a, align 4
  %c1 = icmp eq i32 %t, 0
  br i1 %c1, label %t1, label %e1
t1:
  store i32 0, ptr addrspace(3) @s, align 4
  br label %e1
e1:
  call void @llvm.nvvm.barrier0()
  %c2 = icmp uge i32 %t, 32
  br i1 %c2, label %t2, label %e2
t2:
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 32)
  br label %e2
e2:
  %o = atomicrmw add ptr addrspace(3) @s, i32 %v syncscope("block") monotonic
  call void @llvm.nvvm.barrier0()
  %c3 = icmp eq i32 %t, 0
  br i1 %c3, label %t3, label %e3
t3:
  %x = load i32, ptr addrspace(3) @s, align 4
  %r = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("device") monotonic
  br label %e3
e3:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier0()
declare void @llvm.nvvm.barrier.cta.sync.aligned.count(i32, i32)
