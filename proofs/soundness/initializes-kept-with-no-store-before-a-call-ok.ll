; CLAIM: The store may go if `initializes` goes too.
; EXPECT: legal
declare void @g(ptr)
define i32 @src(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
store i32 poison, ptr %p
call void @g(ptr %p)
ret i32 0
}
define i32 @tgt(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
call void @g(ptr %p)
ret i32 0
}
!0 = !{}
