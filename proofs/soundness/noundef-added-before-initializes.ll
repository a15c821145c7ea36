; CLAIM: A load of an `initializes` range before its first store gives poison, so it may not gain !noundef.
; EXPECT: unknown
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr initializes((0,4)) %p) {
e:
%v = load i32, ptr %p
store i32 0, ptr %p
ret i32 0
}
define i32 @tgt(ptr initializes((0,4)) %p) {
e:
%v = load i32, ptr %p, !noundef !{}
store i32 0, ptr %p
ret i32 0
}
