; CLAIM: A plain ballot counts the active lanes.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define  void @src(ptr addrspace(1) inreg %p)  "target-cpu"="gfx1201"  {
entry:
  %o = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
define  void @tgt(ptr addrspace(1) inreg %p)  "target-cpu"="gfx1201"  {
entry:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %n = call i32 @llvm.ctpop.i32(i32 %b)
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 %b, i32 0)
  %c = add i32 %n, 0
  %l = icmp eq i32 %r, 0
  br i1 %l, label %do, label %e
do:
  %o = atomicrmw add ptr addrspace(1) %p, i32 %c monotonic
  br label %e
e:
  ret void
}
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i32 @llvm.ctpop.i32(i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
