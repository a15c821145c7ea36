; CLAIM: A loop may take the active lanes from the highest down.
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) inreg %p, i32 %v) #0 {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

define i32 @tgt(ptr addrspace(1) inreg %p, i32 %v) #0 {
entry:
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %before = phi i32 [ poison, %entry ], [ %prefix, %loop ]
  %left = phi i64 [ %mask, %entry ], [ %rest, %loop ]
  %zeros = call i64 @llvm.ctlz.i64(i64 %left, i1 true)
  %place = sub i64 63, %zeros
  %next = trunc i64 %place to i32
  %term = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 %next)
  %prefix = call i32 @llvm.amdgcn.writelane.i32(i32 %sum, i32 %next, i32 %before)
  %more = add i32 %sum, %term
  %bit = shl i64 1, %place
  %rest = xor i64 %left, %bit
  %again = icmp ne i64 %rest, 0
  br i1 %again, label %loop, label %after
after:
  %lowest = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %leads = icmp eq i32 %lane, %lowest
  br i1 %leads, label %atomic, label %done
atomic:
  %found = atomicrmw add ptr addrspace(1) %p, i32 %more monotonic
  br label %done
done:
  %own = phi i32 [ poison, %after ], [ %found, %atomic ]
  %base = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %own)
  %old = add i32 %base, %prefix
  ret i32 %old
}

attributes #0 = { "target-cpu"="gfx906" }
