target triple = "amdgcn-amd-amdhsa"
define void @f() #0 nounwind {
  ret void
}
attributes #0 = { nounwind }
