; CLAIM: #01 is the group #1.
; ARGS: group-number-with-a-leading-zero.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f() #1 {
  ret void
}
attributes #1 = { nounwind }

