; CLAIM: The warp-aggregated increment is legal as llvm.nvvm intrinsics too.
; EXPECT: legal

target triple = "nvptx64-nvidia-cuda"

define i32 @src(ptr addrspace(1) inreg %counter) {
  %old = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  ret i32 %old
}

define i32 @tgt(ptr addrspace(1) inreg %counter) {
entry:
  %present = call i32 @llvm.nvvm.activemask()
  %members = call i32 @llvm.nvvm.vote.ballot.sync(i32 %present, i1 true)
  %lower = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
  %before = and i32 %members, %lower
  %rank = call i32 @llvm.ctpop.i32(i32 %before)
  %leads = icmp eq i32 %rank, 0
  br i1 %leads, label %add, label %share
add:
  %count = call i32 @llvm.ctpop.i32(i32 %members)
  %found = atomicrmw add ptr addrspace(1) %counter, i32 %count monotonic
  br label %share
share:
  %own = phi i32 [ poison, %entry ], [ %found, %add ]
  %leader = call i32 @llvm.cttz.i32(i32 %members, i1 true)
  %first = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %members, i32 %own, i32 %leader, i32 31)
  %old = add i32 %first, %rank
  ret i32 %old
}
