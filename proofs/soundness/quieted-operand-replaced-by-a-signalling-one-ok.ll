; CLAIM: The operand of an RMW may be quieted first.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) %p, float %x, float %y, i32 %k) strictfp {
  %c = call float @llvm.experimental.constrained.fmul.f32(float %x, float 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %a = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  ret void
}
define void @tgt(ptr addrspace(1) %p, float %x, float %y, i32 %k) strictfp {
  %c = call float @llvm.experimental.constrained.fmul.f32(float %x, float 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %a = atomicrmw fadd ptr addrspace(1) %p, float %c monotonic
  ret void
}

