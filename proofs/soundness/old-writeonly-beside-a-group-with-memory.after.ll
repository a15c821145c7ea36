target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) writeonly #0 {
  store i32 1, ptr %p
  ret void
}
attributes #0 = { memory(read) }
