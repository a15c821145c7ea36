; CLAIM: A target that drops the initializing store may not keep `initializes`, as a callee may write atomically.
; EXPECT: unknown
declare void @g(ptr)
declare void @f()
declare ptr @id(ptr)

define i32 @src(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
store i32 poison, ptr %p
call void @g(ptr %p)
ret i32 0
}
define i32 @tgt(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
call void @g(ptr %p)
ret i32 0
}
!0 = !{}
