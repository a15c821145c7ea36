; CLAIM: Work-item 0 waits on a shared counter that all 64 work-items raise, and the replay calls that endless without running the second warp.
; ARGS: --timeout 3
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
@s = internal addrspace(3) global [128 x i32] undef, align 16
@f = internal addrspace(3) global i32 undef, align 4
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
  store i32 0, ptr addrspace(3) @f, align 4
  br label %e1
e1:
  call void @llvm.nvvm.barrier0()
  %o = atomicrmw add ptr addrspace(3) @s, i32 %v syncscope("block") monotonic
  %d = atomicrmw add ptr addrspace(3) @f, i32 1 syncscope("block") release
  %c2 = icmp eq i32 %t, 0
  br i1 %c2, label %t2, label %e2
t2:
  br label %sp
sp:
  %g = load atomic i32, ptr addrspace(3) @f syncscope("block") acquire, align 4
  %dn = icmp eq i32 %g, 64
  br i1 %dn, label %go, label %sp
go:
  %x = load i32, ptr addrspace(3) @s, align 4
  %r = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("device") monotonic
  br label %e2
e2:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier0()
