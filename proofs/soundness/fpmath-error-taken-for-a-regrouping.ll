; CLAIM: reassoc allows another tree, not the error that !fpmath allows an add.
; ARGS: --allow reassoc
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define float @src(ptr addrspace(1) %p, float %x, float %y, i32 %k) {
  %s = fadd float %x, %y, !fpmath !0
  %a = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  %b = atomicrmw fadd ptr addrspace(1) %p, float %y monotonic
  ret float %s
}
define float @tgt(ptr addrspace(1) %p, float %x, float %y, i32 %k) {
  %s = fadd float %x, %y, !fpmath !0
  %a = atomicrmw fadd ptr addrspace(1) %p, float %s monotonic
  ret float %s
}
!0 = !{float 2.5}
