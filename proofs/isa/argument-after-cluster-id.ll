; CLAIM: llc's own choice of SGPR for an argument.
; ARGS: argument-after-cluster-id.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 inreg %a) "amdgpu-no-workgroup-id-x" {
e:
ret i32 %a
}
