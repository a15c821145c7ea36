; CLAIM: A plain load may.
; EXPECT: legal
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr %p, i32 %x) {
e:
%v = load i32, ptr %p
ret i32 %v
}
define i32 @tgt(ptr %p, i32 %x) {
e:
%w = load float, ptr %p
%v = bitcast float %w to i32
ret i32 %v
}
