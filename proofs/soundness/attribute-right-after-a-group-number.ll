; CLAIM: #0noreturn is #0 and noreturn.
; ARGS: attribute-right-after-a-group-number.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f() #0 {
  ret void
}
attributes #0 = { nounwind }
