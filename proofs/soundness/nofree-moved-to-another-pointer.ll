; CLAIM: !nofree of one pointer does not hold of another.
; ARGS: nofree-moved-to-another-pointer.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f(i64 %i, i64 %j) {
%p = inttoptr i64 %i to ptr, !nofree !{}
call void @release(i64 %j)
ret void
}
declare void @release(i64)
