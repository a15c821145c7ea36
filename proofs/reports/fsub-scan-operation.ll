; https://github.com/llvm/llvm-project/pull/66082

; CLAIM: A scan that subtracts, followed by an fsub, adds the operands to memory.
; ARGS: --allow reassoc,nsz
; EXPECT: src_faulty=illegal

; CLAIM: A scan that adds is right, up to grouping and the sign of zero.
; ARGS: --allow reassoc,nsz
; EXPECT: src_fixed=legal

target triple = "amdgcn-amd-amdhsa"

define void @src_faulty(ptr addrspace(1) inreg %p, float %v) #0 {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret void
}

define void @tgt_faulty(ptr addrspace(1) inreg %p, float %v) #0 {
entry:
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  br label %scan
scan:
  %sofar = phi float [ 0.0, %entry ], [ %total, %scan ]
  %left = phi i32 [ %mask, %entry ], [ %rest, %scan ]
  %lane = call i32 @llvm.cttz.i32(i32 %left, i1 true)
  %term = call float @llvm.amdgcn.readlane.f32(float %v, i32 %lane)
  %total = fsub float %sofar, %term
  %bit = shl i32 1, %lane
  %others = xor i32 %bit, -1
  %rest = and i32 %left, %others
  %empty = icmp eq i32 %rest, 0
  br i1 %empty, label %elect, label %scan
elect:
  br i1 %first, label %update, label %done
update:
  %was = atomicrmw fsub ptr addrspace(1) %p, float %total monotonic
  br label %done
done:
  ret void
}

define void @src_fixed(ptr addrspace(1) inreg %p, float %v) #0 {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret void
}

define void @tgt_fixed(ptr addrspace(1) inreg %p, float %v) #0 {
entry:
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  br label %scan
scan:
  %sofar = phi float [ -0.0, %entry ], [ %total, %scan ]
  %left = phi i32 [ %mask, %entry ], [ %rest, %scan ]
  %lane = call i32 @llvm.cttz.i32(i32 %left, i1 true)
  %term = call float @llvm.amdgcn.readlane.f32(float %v, i32 %lane)
  %total = fadd float %sofar, %term
  %bit = shl i32 1, %lane
  %others = xor i32 %bit, -1
  %rest = and i32 %left, %others
  %empty = icmp eq i32 %rest, 0
  br i1 %empty, label %elect, label %scan
elect:
  br i1 %first, label %update, label %done
update:
  %was = atomicrmw fsub ptr addrspace(1) %p, float %total monotonic
  br label %done
done:
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
