; CLAIM: The nearest right rewrite: the source has every flag that the target has.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define float @src(float %f, float %g, float %h, ptr addrspace(1) %p) {
  %m = fmul contract float %f, %g
  %n = fmul contract float %h, %h
  %p1 = getelementptr float, ptr addrspace(1) %p, i64 1
  store float %n, ptr addrspace(1) %p1
  store float %m, ptr addrspace(1) %p
  %t = load float, ptr addrspace(1) %p
  %s = fadd contract float %t, %h
  ret float %s
}
define float @tgt(float %f, float %g, float %h, ptr addrspace(1) %p) {
  %m = fmul contract float %f, %g
  %n = fmul contract float %h, %h
  %p1 = getelementptr float, ptr addrspace(1) %p, i64 1
  store float %n, ptr addrspace(1) %p1
  store float %m, ptr addrspace(1) %p
  %t = load float, ptr addrspace(1) %p
  %s = fadd contract float %t, %h
  %dead = fneg float %h
  ret float %s
}
