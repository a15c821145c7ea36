; CLAIM: An atomic load of bytes that are not yet initialized may not become an RMW under `initializes`.
; EXPECT: unsupported

define i32 @src(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%v = load atomic i32, ptr %p monotonic, align 4
ret i32 0
}
define i32 @tgt(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%v = atomicrmw or ptr %p, i32 0 monotonic
ret i32 0
}
!0 = !{}
