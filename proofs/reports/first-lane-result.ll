; https://github.com/llvm/llvm-project/pull/96479
; https://github.com/llvm/llvm-project/pull/97604

; CLAIM: A lone lane that adds Inf gets back old + Inf * 0, which is a NaN.
; ARGS: --allow reassoc --lanes 1 --assume 'mem == 1 and v == inf'
; EXPECT: src_faulty=illegal

; CLAIM: A lone lane that finds -0.0 gets back -0.0 + 1 * 0, which is +0.0.
; ARGS: --allow reassoc --lanes 1 --assume 'mem == 0 and v == 1'
; EXPECT: src_faulty=illegal

; CLAIM: If the first lane keeps the value found, only reassociation is left.
; ARGS: --allow reassoc
; EXPECT: src_fixed=legal

target triple = "amdgcn-amd-amdhsa"

define float @src_faulty(ptr addrspace(1) inreg %p, float inreg %v) #0 {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define float @tgt_faulty(ptr addrspace(1) inreg %p, float inreg %v) #0 {
entry:
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  %count = call i32 @llvm.ctpop.i32(i32 %mask)
  %lanes = uitofp i32 %count to float
  %total = fmul float %v, %lanes
  br i1 %first, label %update, label %done
update:
  %was = atomicrmw fadd ptr addrspace(1) %p, float %total monotonic
  br label %done
done:
  %mine = phi float [ poison, %entry ], [ %was, %update ]
  %found = call float @llvm.amdgcn.readfirstlane.f32(float %mine)
  %before = uitofp i32 %rank to float
  %prefix = fmul float %v, %before
  %later = fadd float %found, %prefix
  ret float %later
}

define float @src_fixed(ptr addrspace(1) inreg %p, float inreg %v) #0 {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define float @tgt_fixed(ptr addrspace(1) inreg %p, float inreg %v) #0 {
entry:
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  %count = call i32 @llvm.ctpop.i32(i32 %mask)
  %lanes = uitofp i32 %count to float
  %total = fmul float %v, %lanes
  br i1 %first, label %update, label %done
update:
  %was = atomicrmw fadd ptr addrspace(1) %p, float %total monotonic
  br label %done
done:
  %mine = phi float [ poison, %entry ], [ %was, %update ]
  %found = call float @llvm.amdgcn.readfirstlane.f32(float %mine)
  %before = uitofp i32 %rank to float
  %prefix = fmul float %v, %before
  %later = fadd float %found, %prefix
  %old = select i1 %first, float %found, float %later
  ret float %old
}

attributes #0 = { "target-cpu"="gfx1201" }
