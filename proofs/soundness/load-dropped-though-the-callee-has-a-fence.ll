; CLAIM: A monotonic load may not vanish into the next store where a defined callee acquires through it.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr %p) {
  %r = load atomic i32, ptr %p monotonic, align 4
  store atomic i32 1, ptr %p monotonic, align 4
  call void @f()
  ret void
}
define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  call void @f()
  ret void
}
define void @f() noinline {
fence acquire
ret void
}
