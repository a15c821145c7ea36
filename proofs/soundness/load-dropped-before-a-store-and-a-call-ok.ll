; CLAIM: The nearest right rewrite to load-dropped-before-a-store-and-a-call.ll stays legal.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr %p) {
  %l = load atomic i32, ptr %p unordered, align 4
  store atomic i32 1, ptr %p monotonic, align 4
  call void @g()
  ret void
}
define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  call void @g()
  ret void
}
declare void @g()
