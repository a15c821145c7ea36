target triple = "amdgcn-amd-amdhsa"
define void @f() {
  br label %l
l:

  br label %l
}

