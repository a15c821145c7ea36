; CLAIM: A function is changed if the layout gives its addrspace("G") another number.
; ARGS: symbolic-address-space-changes.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-G1"
@g = external addrspace("G") global i32
define i32 @f() {
  %v = load i32, ptr addrspace("G") @g
  ret i32 %v
}

