; CLAIM: A pointer that the caller does not pass is junk.
; ARGS: load-through-absent-pointer.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: load-through-absent-pointer-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a) "amdgpu-no-dispatch-ptr" "amdgpu-no-implicitarg-ptr" {
e:
ret i32 %a
}
