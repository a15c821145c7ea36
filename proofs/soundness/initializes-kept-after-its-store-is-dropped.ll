; CLAIM: A target that drops the initializing store may not keep `initializes` before a volatile store.
; EXPECT: unknown
declare void @g(ptr)
declare void @f()
declare void @cv() convergent
declare i32 @n(i32) nounwind willreturn memory(none)

define i32 @src(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
store i32 poison, ptr %p
store volatile i8 1, ptr %p
ret i32 0
}
define i32 @tgt(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
store volatile i8 1, ptr %p
ret i32 0
}
!0 = !{}
