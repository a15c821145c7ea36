target triple = "amdgcn-amd-amdhsa"
define void @f() #0noreturn {
  ret void
}
attributes #0 = { nounwind }
