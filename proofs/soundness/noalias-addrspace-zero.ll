; CLAIM: !noalias.addrspace may not rule out space 0 for a global that is allocated there.
; ARGS: noalias-addrspace-zero.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %r = atomicrmw add ptr @c, i32 1 monotonic
  ret i32 %r
}
!0=!{i32 0,i32 1}
@c = global i32 0
