; CLAIM: The store may go if `initializes` goes too.
; EXPECT: legal

define i32 @src(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
store i32 poison, ptr %p
store volatile i8 1, ptr %p
ret i32 0
}
define i32 @tgt(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
store volatile i8 1, ptr %p
ret i32 0
}
!0 = !{}
