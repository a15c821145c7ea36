; CLAIM: The same rewrite without that promise is right.
; ARGS: nofree-moved-to-another-pointer-ok.after.ll --no-identity
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define void @f(i64 %i, i64 %j) {
%p = inttoptr i64 %i to ptr, !nofree !{}
call void @release(i64 %j)
ret void
}
declare void @release(i64)
