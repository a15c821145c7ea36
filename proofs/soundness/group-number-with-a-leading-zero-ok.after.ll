target triple = "amdgcn-amd-amdhsa"
define void @f() #1 {
  ret void
}
attributes #1 = { nounwind }
attributes #01 = { nounwind }
