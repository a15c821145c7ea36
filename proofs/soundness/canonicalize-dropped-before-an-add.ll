; CLAIM: LangRef lets canonicalize go where only floating-point operations use its result.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define float @src(ptr addrspace(1) %p, float %x, float %y, i32 %k) {
  %c = call float @llvm.canonicalize.f32(float %x)
  %a = fadd float %y, %c
  ret float %a
}
define float @tgt(ptr addrspace(1) %p, float %x, float %y, i32 %k) {
  %a = fadd float %y, %x
  ret float %a
}

