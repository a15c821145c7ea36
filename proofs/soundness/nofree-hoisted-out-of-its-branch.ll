; CLAIM: An inttoptr with !nofree may not be hoisted onto a path that frees the memory.
; ARGS: nofree-hoisted-out-of-its-branch.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f(i64 %i, i1 %c) {
e:

br i1 %c, label %t, label %u
t:
%p = inttoptr i64 %i to ptr, !nofree !{}
call void @use(ptr %p)
ret void
u:
call void @release(i64 %i)
ret void
}
declare void @use(ptr)
declare void @release(i64)
