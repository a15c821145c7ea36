target triple = "amdgcn-amd-amdhsa"
define void @f() {
  call void @llvm.experimental.noalias.scope.decl(metadata !0) noreturn
  ret void
}
!0 = !{!1}
!1 = distinct !{!1,!2}
!2 = distinct !{!2}
