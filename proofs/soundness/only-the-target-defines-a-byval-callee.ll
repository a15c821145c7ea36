; CLAIM: A call that is not read is changed if only the target defines its callee.
; ARGS: only-the-target-defines-a-byval-callee.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) {
  call void @g(ptr byval(i32) %p)
  ret void
}
declare void @g(ptr byval(i32))
