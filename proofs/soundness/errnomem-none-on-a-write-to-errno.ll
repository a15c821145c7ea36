; CLAIM: A function that writes @errno may not gain errnomem: none.
; ARGS: errnomem-none-on-a-write-to-errno.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f() {
store i32 1, ptr @errno
ret void
}
@errno = external global i32
