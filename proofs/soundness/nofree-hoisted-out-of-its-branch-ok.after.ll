target triple = "nvptx64-nvidia-cuda"
define void @f(i64 %i, i1 %c) {
e:
%p = inttoptr i64 %i to ptr
br i1 %c, label %t, label %u
t:

call void @use(ptr %p)
ret void
u:
call void @release(i64 %i)
ret void
}
declare void @use(ptr)
declare void @release(i64)
