; CLAIM: s12 is free for an argument only if the cluster id is not needed either.
; ARGS: argument-in-cluster-id.s
; EXPECT: illegal

; CLAIM: The nearest right code.
; ARGS: argument-after-cluster-id.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 inreg %a) "amdgpu-no-workgroup-id-x" {
e:
ret i32 %a
}
