; CLAIM: A packed struct parameter is another type, with its fields elsewhere.
; ARGS: kernel-argument-becomes-packed.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @f(ptr addrspace(1) %p, {i8,i32} %s) {
  %v = extractvalue {i8,i32} %s, 1
  store i32 %v, ptr addrspace(1) %p
  ret void
}

