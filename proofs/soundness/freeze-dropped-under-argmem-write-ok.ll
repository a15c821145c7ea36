; CLAIM: Under argmem: readwrite the freeze may go.
; EXPECT: legal
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr %p) memory(read, argmem: readwrite) {
e:
%v = load i32, ptr %p
%f = freeze i32 %v
store i32 0, ptr %p
ret i32 %f
}
define i32 @tgt(ptr %p) memory(read, argmem: readwrite) {
e:
%v = load i32, ptr %p
%f = freeze i32 %v
store i32 0, ptr %p
ret i32 %v
}
