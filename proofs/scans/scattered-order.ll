; CLAIM: Any fixed order of the lanes will do: here 0, 5, 10, and so on, modulo 64.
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
  %i = phi i32 [ 0, %entry ], [ %following, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %before = phi i32 [ 0, %entry ], [ %prefix, %latch ]
  %stride = mul i32 %i, 5
  %next = and i32 %stride, 63
  %wide = zext i32 %next to i64
  %shifted = lshr i64 %mask, %wide
  %active = trunc i64 %shifted to i1
  br i1 %active, label %take, label %latch
take:
  %term = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 %next)
  %written = call i32 @llvm.amdgcn.writelane.i32(i32 %sum, i32 %next, i32 %before)
  %more = add i32 %sum, %term
  br label %latch
latch:
  %total = phi i32 [ %sum, %loop ], [ %more, %take ]
  %prefix = phi i32 [ %before, %loop ], [ %written, %take ]
  %following = add i32 %i, 1
  %again = icmp ult i32 %following, 64
  br i1 %again, label %loop, label %after
after:
  %lowest = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %leads = icmp eq i32 %lane, %lowest
  br i1 %leads, label %atomic, label %done
atomic:
  %found = atomicrmw add ptr addrspace(1) %p, i32 %total monotonic
  br label %done
done:
  %own = phi i32 [ poison, %after ], [ %found, %atomic ]
  %base = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %own)
  %old = add i32 %base, %prefix
  ret i32 %old
}

attributes #0 = { "target-cpu"="gfx906" }
