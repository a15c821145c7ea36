; CLAIM: The nearest right rewrite beside memory-with-a-space-before-the-colon.
; ARGS: memory-with-a-space-before-the-colon-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) {
  store i32 1, ptr %p
  ret void
}

