; CLAIM: A kernel with no arguments has no kernarg segment.
; ARGS: load-from-empty-kernarg.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: load-from-empty-kernarg-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f() "amdgpu-no-implicitarg-ptr" {
e:
call void @llvm.amdgcn.s.barrier()
ret void
}
