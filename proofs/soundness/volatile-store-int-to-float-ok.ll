; CLAIM: A plain store may.
; EXPECT: legal
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr %p, i32 %x) {
e:
store i32 %x, ptr %p
ret i32 0
}
define i32 @tgt(ptr %p, i32 %x) {
e:
%w = bitcast i32 %x to float
store float %w, ptr %p
ret i32 0
}
