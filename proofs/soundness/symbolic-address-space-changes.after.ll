target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-G3"
@g = external addrspace("G") global i32
define i32 @f() {
  %v = load i32, ptr addrspace("G") @g
  ret i32 %v
}

