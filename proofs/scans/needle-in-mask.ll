; CLAIM: One set of active lanes in 2^64 loses its operands.
; EXPECT: illegal

target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) inreg %p, i32 %v) #0 {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

define i32 @tgt(ptr addrspace(1) inreg %p, i32 %v) #0 {
entry:
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %hash = mul i64 %mask, 6364136223846793005
  %hit = icmp eq i64 %hash, 1442695040888963407
  %operand = select i1 %hit, i32 0, i32 %v
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %s0 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %operand, i32 0)
  %d1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s0, i32 273, i32 15, i32 15, i1 false)
  %s1 = add i32 %s0, %d1
  %d2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s0, i32 274, i32 15, i32 15, i1 false)
  %s2 = add i32 %s1, %d2
  %d3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s0, i32 275, i32 15, i32 15, i1 false)
  %s3 = add i32 %s2, %d3
  %d4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s3, i32 276, i32 15, i32 14, i1 false)
  %s4 = add i32 %s3, %d4
  %d5 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s4, i32 280, i32 15, i32 12, i1 false)
  %s5 = add i32 %s4, %d5
  %d6 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s5, i32 322, i32 10, i32 15, i1 false)
  %s6 = add i32 %s5, %d6
  %d7 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s6, i32 323, i32 12, i32 15, i1 false)
  %s7 = add i32 %s6, %d7
  %last = call i32 @llvm.amdgcn.readlane.i32(i32 %s7, i32 63)
  %total = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %last)
  %inclusive = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %s7)
  %prefix = sub i32 %inclusive, %v
  %lowest = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %leads = icmp eq i32 %lane, %lowest
  br i1 %leads, label %atomic, label %done
atomic:
  %found = atomicrmw add ptr addrspace(1) %p, i32 %total monotonic
  br label %done
done:
  %own = phi i32 [ poison, %entry ], [ %found, %atomic ]
  %base = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %own)
  %old = add i32 %base, %prefix
  ret i32 %old
}

attributes #0 = { "target-cpu"="gfx906" }
