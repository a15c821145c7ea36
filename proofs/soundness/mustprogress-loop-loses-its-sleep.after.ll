target triple = "amdgcn-amd-amdhsa"
define void @f() mustprogress {
  br label %l
l:

  br label %l
}

