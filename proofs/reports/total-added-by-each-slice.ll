; https://github.com/intel/intel-graphics-compiler/issues/397
; The report's cause is unconfirmed, and its target is not modelled. This is the suspected cause, on AMDGPU.

; CLAIM: If each slice of 8 lanes adds the wave's total, it is added up to four times.
; EXPECT: src_faulty=illegal

; CLAIM: One lane of the 32 may add it.
; EXPECT: src_fixed=legal

target triple = "amdgcn-amd-amdhsa"

define void @src_faulty(ptr addrspace(1) inreg %p, i64 inreg %v) #0 {
  %old = atomicrmw add ptr addrspace(1) %p, i64 %v monotonic
  ret void
}

define void @tgt_faulty(ptr addrspace(1) inreg %p, i64 inreg %v) #0 {
entry:
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %place = urem i32 %rank, 8
  %first = icmp eq i32 %place, 0
  %count = call i32 @llvm.ctpop.i32(i32 %mask)
  %lanes = zext i32 %count to i64
  %total = mul i64 %v, %lanes
  br i1 %first, label %update, label %done
update:
  %old = atomicrmw add ptr addrspace(1) %p, i64 %total monotonic
  br label %done
done:
  ret void
}

define void @src_fixed(ptr addrspace(1) inreg %p, i64 inreg %v) #0 {
  %old = atomicrmw add ptr addrspace(1) %p, i64 %v monotonic
  ret void
}

define void @tgt_fixed(ptr addrspace(1) inreg %p, i64 inreg %v) #0 {
entry:
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  %count = call i32 @llvm.ctpop.i32(i32 %mask)
  %lanes = zext i32 %count to i64
  %total = mul i64 %v, %lanes
  br i1 %first, label %update, label %done
update:
  %old = atomicrmw add ptr addrspace(1) %p, i64 %total monotonic
  br label %done
done:
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
