; CLAIM: A sum that holds a term 65,537 times is not one that holds it once.
; ARGS: --allow reassoc
; EXPECT: illegal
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
  %d1 = fadd float %v, %v
  %d2 = fadd float %d1, %d1
  %d3 = fadd float %d2, %d2
  %d4 = fadd float %d3, %d3
  %d5 = fadd float %d4, %d4
  %d6 = fadd float %d5, %d5
  %d7 = fadd float %d6, %d6
  %d8 = fadd float %d7, %d7
  %d9 = fadd float %d8, %d8
  %d10 = fadd float %d9, %d9
  %d11 = fadd float %d10, %d10
  %d12 = fadd float %d11, %d11
  %d13 = fadd float %d12, %d12
  %d14 = fadd float %d13, %d13
  %d15 = fadd float %d14, %d14
  %d16 = fadd float %d15, %d15
  %w = fadd float %d16, %g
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
