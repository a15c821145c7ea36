; CLAIM: A load through a `writeonly` parameter before its store gives poison, also by way of inttoptr, so its freeze must stay.
; EXPECT: unknown
declare void @f()
declare void @g(ptr)
declare void @h(i32)
declare i32 @r()

define i32 @src(ptr writeonly %p) {
e:
%i = ptrtoint ptr %p to i64
%b = inttoptr i64 %i to ptr
%v = load i32, ptr %b
%f = freeze i32 %v
store i32 0, ptr %p
ret i32 %f
}
define i32 @tgt(ptr writeonly %p) {
e:
%i = ptrtoint ptr %p to i64
%b = inttoptr i64 %i to ptr
%v = load i32, ptr %b
%f = freeze i32 %v
store i32 0, ptr %p
ret i32 %v
}
