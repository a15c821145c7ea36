; CLAIM: Without `initializes` the load may gain !noundef.
; EXPECT: legal
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr %p) {
e:
%v = load i32, ptr %p
store i32 0, ptr %p
ret i32 0
}
define i32 @tgt(ptr %p) {
e:
%v = load i32, ptr %p, !noundef !{}
store i32 0, ptr %p
ret i32 0
}
