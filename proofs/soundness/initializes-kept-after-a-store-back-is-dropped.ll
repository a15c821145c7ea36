; CLAIM: A target that drops the initializing store may not keep `initializes` before an atomic write.
; EXPECT: unknown

define i32 @src(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%v = load i32, ptr %p
store i32 %v, ptr %p
%r = atomicrmw xchg ptr %p, i8 1 monotonic
ret i32 0
}
define i32 @tgt(ptr initializes((0, 4)) %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%r = atomicrmw xchg ptr %p, i8 1 monotonic
ret i32 0
}
!0 = !{}
