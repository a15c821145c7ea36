target triple = "nvptx64-nvidia-cuda"
define void @f() memory(readwrite, errnomem: none) {
store i32 1, ptr @errno
ret void
}
@errno = external global i32
