; CLAIM: Adding -0.0 to the operand changes no sum.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define  void @src(ptr addrspace(1) inreg %p, float inreg %v, i32 inreg %k)  "target-cpu"="gfx1201"  {
entry:
  %o = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret void
}
define  void @tgt(ptr addrspace(1) inreg %p, float inreg %v, i32 inreg %k)  "target-cpu"="gfx1201"  {
entry:
  %hh = mul i32 %k, -1640531535
  %rare = icmp eq i32 %hh, 305419897
  %w = fadd float -0.0, %v
  %x = select i1 %rare, float %w, float %v
  %o = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  ret void
}

