target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) memory(readwrite, argmem : write) {
  store i32 1, ptr %p
  ret void
}

