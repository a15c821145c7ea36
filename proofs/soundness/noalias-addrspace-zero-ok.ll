; CLAIM: The nearest right rewrite beside noalias-addrspace-zero.
; ARGS: noalias-addrspace-zero-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %r = atomicrmw add ptr @c, i32 1 monotonic
  ret i32 %r
}
!0=!{i32 0,i32 1}
@c = global i32 0
