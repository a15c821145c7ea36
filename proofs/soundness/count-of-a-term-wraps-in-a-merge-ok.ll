; CLAIM: A uniform operand times the count is a sum of its copies.
; ARGS: --allow reassoc
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define  void @src(ptr addrspace(1) inreg %p, float inreg %v, i32 inreg %k)  "target-cpu"="gfx1201"  {
entry:
  %o = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret void
}
define  void @tgt(ptr addrspace(1) inreg %p, float inreg %v, i32 inreg %k)  "target-cpu"="gfx1201"  {
entry:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 %b, i32 0)
  %n = call i32 @llvm.ctpop.i32(i32 %b)
  %nf = uitofp i32 %n to float
  %l = icmp eq i32 %r, 0
  %hh = mul i32 %k, -1640531535
  %rare = icmp eq i32 %hh, 305419897
  %g = fmul float %v, %nf
  %w = fmul float %nf, %v
  %x = select i1 %rare, float %w, float %g
  br i1 %l, label %do, label %e
do:
  %o = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  br label %e
e:
  ret void
}
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.ctpop.i32(i32)
