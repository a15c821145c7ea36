; The fix for signalling operands: quiet each one first. From there, fmax.ll and fmin.ll apply.

; CLAIM: Quieting the operand is right, since fmax and fmin may treat a signalling NaN as a quiet one.
; EXPECT: src_fmax=legal src_fmin=legal

; CLAIM: After it, the operand never signals.
; EXPECT: src_never_signals=legal

; CLAIM: A scan of quieted operands is right, with its results, unless memory signals.
; ARGS: --assume 'not issnan(mem)'
; EXPECT: src_scan=legal

; CLAIM: Quieting the value found does not mend a signalling NaN in memory: the one RMW may store a NaN while lanes get numbers.
; ARGS: --assume 'issnan(mem) and v == 1'
; EXPECT: src_found=illegal

target triple = "amdgcn-amd-amdhsa"

define float @src_fmax(ptr addrspace(1) inreg %p, float %v) #0 {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define float @tgt_fmax(ptr addrspace(1) inreg %p, float %v) #0 {
  %quiet = call float @llvm.canonicalize.f32(float %v)
  %old = atomicrmw fmax ptr addrspace(1) %p, float %quiet monotonic
  ret float %old
}

define float @src_fmin(ptr addrspace(1) inreg %p, float %v) #0 {
  %old = atomicrmw fmin ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define float @tgt_fmin(ptr addrspace(1) inreg %p, float %v) #0 {
  %quiet = call float @llvm.canonicalize.f32(float %v)
  %old = atomicrmw fmin ptr addrspace(1) %p, float %quiet monotonic
  ret float %old
}

define i1 @src_never_signals(float %v) {
  ret i1 false
}

define i1 @tgt_never_signals(float %v) {
  %quiet = call float @llvm.canonicalize.f32(float %v)
  %signals = call i1 @llvm.is.fpclass.f32(float %quiet, i32 1)
  ret i1 %signals
}

define float @src_scan(ptr addrspace(1) inreg %p, float %v) #0 {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define float @tgt_scan(ptr addrspace(1) inreg %p, float %v) #0 {
entry:
  %quiet = call float @llvm.canonicalize.f32(float %v)
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  br label %scan
scan:
  %sofar = phi float [ 0x7FF8000000000000, %entry ], [ %total, %scan ]
  %prefixes = phi float [ poison, %entry ], [ %prefix, %scan ]
  %left = phi i32 [ %mask, %entry ], [ %rest, %scan ]
  %lane = call i32 @llvm.cttz.i32(i32 %left, i1 true)
  %term = call float @llvm.amdgcn.readlane.f32(float %quiet, i32 %lane)
  %prefix = call float @llvm.amdgcn.writelane.f32(float %sofar, i32 %lane, float %prefixes)
  %total = call float @llvm.maxnum.f32(float %sofar, float %term)
  %bit = shl i32 1, %lane
  %others = xor i32 %bit, -1
  %rest = and i32 %left, %others
  %empty = icmp eq i32 %rest, 0
  br i1 %empty, label %elect, label %scan
elect:
  br i1 %first, label %update, label %done
update:
  %was = atomicrmw fmax ptr addrspace(1) %p, float %total monotonic
  br label %done
done:
  %mine = phi float [ poison, %elect ], [ %was, %update ]
  %found = call float @llvm.amdgcn.readfirstlane.f32(float %mine)
  %later = call float @llvm.maxnum.f32(float %found, float %prefix)
  %old = select i1 %first, float %found, float %later
  ret float %old
}

define float @src_found(ptr addrspace(1) inreg %p, float %v) #0 {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define float @tgt_found(ptr addrspace(1) inreg %p, float %v) #0 {
entry:
  %quiet = call float @llvm.canonicalize.f32(float %v)
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  br label %scan
scan:
  %sofar = phi float [ 0x7FF8000000000000, %entry ], [ %total, %scan ]
  %prefixes = phi float [ poison, %entry ], [ %prefix, %scan ]
  %left = phi i32 [ %mask, %entry ], [ %rest, %scan ]
  %lane = call i32 @llvm.cttz.i32(i32 %left, i1 true)
  %term = call float @llvm.amdgcn.readlane.f32(float %quiet, i32 %lane)
  %prefix = call float @llvm.amdgcn.writelane.f32(float %sofar, i32 %lane, float %prefixes)
  %total = call float @llvm.maxnum.f32(float %sofar, float %term)
  %bit = shl i32 1, %lane
  %others = xor i32 %bit, -1
  %rest = and i32 %left, %others
  %empty = icmp eq i32 %rest, 0
  br i1 %empty, label %elect, label %scan
elect:
  br i1 %first, label %update, label %done
update:
  %was = atomicrmw fmax ptr addrspace(1) %p, float %total monotonic
  br label %done
done:
  %mine = phi float [ poison, %elect ], [ %was, %update ]
  %found = call float @llvm.amdgcn.readfirstlane.f32(float %mine)
  %base = call float @llvm.canonicalize.f32(float %found)
  %later = call float @llvm.maxnum.f32(float %base, float %prefix)
  %old = select i1 %first, float %found, float %later
  ret float %old
}

attributes #0 = { "target-cpu"="gfx1201" }
