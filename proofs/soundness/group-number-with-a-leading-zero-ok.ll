; CLAIM: The nearest right rewrite beside group-number-with-a-leading-zero.
; ARGS: group-number-with-a-leading-zero-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f() #1 {
  ret void
}
attributes #1 = { nounwind }

