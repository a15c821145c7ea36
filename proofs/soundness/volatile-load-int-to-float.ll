; CLAIM: A volatile load may not change from integer to floating point.
; EXPECT: weakened
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr %p, ptr %q, i32 %x, i1 %c) {
e:
%v = load volatile i32, ptr %p
ret i32 %v
}
define i32 @tgt(ptr %p, ptr %q, i32 %x, i1 %c) {
e:
%w = load volatile float, ptr %p
%v = bitcast float %w to i32
ret i32 %v
}
