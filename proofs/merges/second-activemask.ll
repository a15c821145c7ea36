; CLAIM: Nothing joins the leader and the others before the second `activemask`.
; ARGS: --signature 'uniform ptr, i32'
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"
define i32 @src(ptr addrspace(1) %p, i32 %v) "target-cpu"="sm_80" {
  %slot = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  ret i32 %slot
}
define i32 @tgt(ptr addrspace(1) %p, i32 %v) "target-cpu"="sm_80" {
work:
  %all = call i32 @llvm.nvvm.activemask()
  %below = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
  %before = and i32 %all, %below
  %rank = call i32 @llvm.ctpop.i32(i32 %before)
  %count = call i32 @llvm.ctpop.i32(i32 %all)
  %leader = call i32 @llvm.cttz.i32(i32 %all, i1 true)
  %leads = icmp eq i32 %before, 0
  br i1 %leads, label %add, label %share
add:
  %old = atomicrmw add ptr addrspace(1) %p, i32 %count syncscope("device") monotonic
  br label %share
share:
  %found = phi i32 [ %old, %add ], [ 0, %work ]
  %again = call i32 @llvm.nvvm.activemask()
  %base = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %again, i32 %found, i32 %leader, i32 31)
  %slot = add i32 %base, %rank
  ret i32 %slot
}
