; CLAIM: A monotonic load may not vanish into the next store, since a callee may acquire through it with a fence.
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr %p) {
  %l = load atomic i32, ptr %p monotonic, align 4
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
declare void @u(i32)
declare void @cv() convergent
declare i32 @cw(i32) convergent
declare i32 @pure(i32) nounwind willreturn memory(none)
