; CLAIM: memory(readwrite, argmem : none) forbids a store to an argument.
; ARGS: memory-with-a-space-before-the-colon.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) {
  store i32 1, ptr %p
  ret void
}

