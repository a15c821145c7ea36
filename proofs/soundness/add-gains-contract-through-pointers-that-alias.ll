; CLAIM: With --may-alias, a product stored through one argument may be loaded through another and fused.
; ARGS: --may-alias
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h, ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %m = fmul contract float %f, %g
  store float %m, ptr addrspace(1) %p
  %t = load float, ptr addrspace(1) %q
  %s = fadd float %t, %h
  ret float %s
}
define float @tgt(float %f, float %g, float %h, ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %m = fmul contract float %f, %g
  store float %m, ptr addrspace(1) %p
  %t = load float, ptr addrspace(1) %q
  %s = fadd contract float %t, %h
  ret float %s
}
