; CLAIM: A scope declaration that is noreturn is undefined.
; ARGS: noreturn-on-a-scope-declaration.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f() {

  ret void
}
!0 = !{!1}
!1 = distinct !{!1,!2}
!2 = distinct !{!2}
