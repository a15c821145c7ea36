target triple = "nvptx64-nvidia-cuda"
define void @f(i64 %i, i64 %j) {
%p = inttoptr i64 %j to ptr
call void @release(i64 %j)
ret void
}
declare void @release(i64)
