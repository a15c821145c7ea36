target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) {
  call void @g(ptr byval(i32) %p)
  ret void
}
define internal void @g(ptr byval(i32) %x) { unreachable }
