target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) memory(read ; was readwrite
) {
  store i32 1, ptr %p
  ret void
}

