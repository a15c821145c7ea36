; CLAIM: The memory(...) of a group overrides an old writeonly beside it.
; ARGS: old-writeonly-beside-a-group-with-memory.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) {
  store i32 1, ptr %p
  ret void
}
attributes #0 = { memory(read) }
