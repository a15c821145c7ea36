; CLAIM: A monotonic load may not vanish into the next store, since the caller may acquire through it with a fence.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr %p) {
  %l = load atomic i32, ptr %p monotonic, align 4
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}
define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

