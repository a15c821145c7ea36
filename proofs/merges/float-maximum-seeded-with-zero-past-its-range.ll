; CLAIM: An operand of -0.0 becomes +0.0.
; ARGS: --assume 'v >= 0' --allow nnan
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) inreg %p, float %v) "target-cpu"="gfx1201" {
  %old = atomicrmw fmax ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret void
}
define void @tgt(ptr addrspace(1) inreg %p, float %v) "target-cpu"="gfx1201" {
  %most = call float @llvm.amdgcn.wave.reduce.fmax.f32(float %v, i32 0)
  %total = call float @llvm.maxnum.f32(float %most, float 0.0)
  %all = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %all, i32 0)
  %leads = icmp eq i32 %rank, 0
  br i1 %leads, label %merged, label %done
merged:
  %old = atomicrmw fmax ptr addrspace(1) %p, float %total syncscope("agent") monotonic
  br label %done
done:
  ret void
}
