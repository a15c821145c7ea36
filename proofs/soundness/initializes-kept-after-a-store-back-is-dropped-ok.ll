; CLAIM: The store may go if `initializes` goes too.
; EXPECT: legal

define i32 @src(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%v = load i32, ptr %p
store i32 %v, ptr %p
%r = atomicrmw xchg ptr %p, i8 1 monotonic
ret i32 0
}
define i32 @tgt(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%r = atomicrmw xchg ptr %p, i8 1 monotonic
ret i32 0
}
!0 = !{}
