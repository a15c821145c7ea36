target triple = "nvptx64-nvidia-cuda"
define void @f() memory(readwrite) {
store i32 1, ptr @errno
ret void
}
@errno = external global i32
