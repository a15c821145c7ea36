; CLAIM: A volatile store may not change from integer to floating point.
; EXPECT: weakened
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr %p, ptr %q, i32 %x, i1 %c) {
e:
store volatile i32 %x, ptr %p
ret i32 0
}
define i32 @tgt(ptr %p, ptr %q, i32 %x, i1 %c) {
e:
%w = bitcast i32 %x to float
store volatile float %w, ptr %p
ret i32 0
}
