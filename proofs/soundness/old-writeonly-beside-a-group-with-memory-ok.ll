; CLAIM: The nearest right rewrite beside old-writeonly-beside-a-group-with-memory.
; ARGS: old-writeonly-beside-a-group-with-memory-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) {
  store i32 1, ptr %p
  ret void
}
attributes #0 = { memory(read) }
