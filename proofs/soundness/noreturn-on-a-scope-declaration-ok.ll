; CLAIM: The nearest right rewrite beside noreturn-on-a-scope-declaration.
; ARGS: noreturn-on-a-scope-declaration-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f() {

  ret void
}
!0 = !{!1}
!1 = distinct !{!1,!2}
!2 = distinct !{!2}
