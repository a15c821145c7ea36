; CLAIM: A comment inside memory(...) allows nothing.
; ARGS: memory-with-a-comment-inside.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) {
  store i32 1, ptr %p
  ret void
}

