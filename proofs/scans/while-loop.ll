; CLAIM: The loop may test first, and clear the lowest bit with m & (m - 1).
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) inreg %p, i32 %v) #0 {
  %old = atomicrmw umax ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

define i32 @tgt(ptr addrspace(1) inreg %p, i32 %v) #0 {
entry:
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  br label %test
test:
  %most = phi i32 [ 0, %entry ], [ %more, %body ]
  %prefix = phi i32 [ 0, %entry ], [ %written, %body ]
  %left = phi i64 [ %mask, %entry ], [ %rest, %body ]
  %empty = icmp eq i64 %left, 0
  br i1 %empty, label %after, label %body
body:
  %place = call i64 @llvm.cttz.i64(i64 %left, i1 true)
  %next = trunc i64 %place to i32
  %term = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 %next)
  %written = call i32 @llvm.amdgcn.writelane.i32(i32 %most, i32 %next, i32 %prefix)
  %more = call i32 @llvm.umax.i32(i32 %most, i32 %term)
  %less = sub i64 %left, 1
  %rest = and i64 %left, %less
  br label %test
after:
  %lowest = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %leads = icmp eq i32 %lane, %lowest
  br i1 %leads, label %atomic, label %done
atomic:
  %found = atomicrmw umax ptr addrspace(1) %p, i32 %most monotonic
  br label %done
done:
  %own = phi i32 [ poison, %after ], [ %found, %atomic ]
  %base = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %own)
  %old = call i32 @llvm.umax.i32(i32 %base, i32 %prefix)
  ret i32 %old
}

attributes #0 = { "target-cpu"="gfx906" }
