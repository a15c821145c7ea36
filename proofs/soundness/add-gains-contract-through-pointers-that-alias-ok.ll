; CLAIM: The nearest right rewrite: the source has every flag that the target has.
; ARGS: --may-alias
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h, ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %m = fmul contract float %f, %g
  store float %m, ptr addrspace(1) %p
  %t = load float, ptr addrspace(1) %q
  %s = fadd contract float %t, %h
  ret float %s
}
define float @tgt(float %f, float %g, float %h, ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %m = fmul contract float %f, %g
  store float %m, ptr addrspace(1) %p
  %t = load float, ptr addrspace(1) %q
  %s = fadd contract float %t, %h
  %dead = fneg float %h
  ret float %s
}
