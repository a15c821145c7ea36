; CLAIM: An operand of -1 becomes 0.
; ARGS: --assume 'v >= -1'
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
  %old = atomicrmw max ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  ret void
}
define void @tgt(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
  %most = call i32 @llvm.amdgcn.wave.reduce.max.i32(i32 %v, i32 0)
  %total = call i32 @llvm.smax.i32(i32 %most, i32 0)
  %all = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %all, i32 0)
  %leads = icmp eq i32 %rank, 0
  br i1 %leads, label %merged, label %done
merged:
  %old = atomicrmw max ptr addrspace(1) %p, i32 %total syncscope("agent") monotonic
  br label %done
done:
  ret void
}
