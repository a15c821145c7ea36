; CLAIM: Operands that are 0 or 1 add up to the count of a ballot.
; ARGS: --assume '0 <= v <= 1'
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  ret void
}
define void @tgt(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
  %set = icmp ne i32 %v, 0
  %votes = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %total = call i32 @llvm.ctpop.i32(i32 %votes)
  %all = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %all, i32 0)
  %leads = icmp eq i32 %rank, 0
  br i1 %leads, label %merged, label %done
merged:
  %old = atomicrmw add ptr addrspace(1) %p, i32 %total syncscope("agent") monotonic
  br label %done
done:
  ret void
}
