; CLAIM: The nearest right rewrite beside attribute-right-after-a-group-number.
; ARGS: attribute-right-after-a-group-number-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f() #0 {
  ret void
}
attributes #0 = { nounwind }
