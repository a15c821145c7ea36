; CLAIM: When the last active lane is below 16 the loop leaves by the exit that skips the RMW.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
  %r = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
define void @tgt(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
entry:
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %m, i32 0)
  %first = icmp eq i32 %rank, 0
  br label %loop
loop:
  %acc = phi i32 [ 0, %entry ], [ %sum, %latch ]
  %left = phi i32 [ %m, %entry ], [ %rest, %latch ]
  %lane = call i32 @llvm.cttz.i32(i32 %left, i1 true)
  %x = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 %lane)
  %sum = add i32 %acc, %x
  %bit = shl i32 1, %lane
  %rest = xor i32 %left, %bit
  %empty = icmp eq i32 %rest, 0
  %low = icmp ult i32 %lane, 16
  br i1 %low, label %a, label %b
a:
  br i1 %empty, label %out, label %latch
b:
  br i1 %empty, label %after, label %latch
latch:
  br label %loop
after:
  br i1 %first, label %do, label %out
do:
  %r = atomicrmw add ptr addrspace(1) %p, i32 %sum monotonic
  br label %out
out:
  ret void
}
