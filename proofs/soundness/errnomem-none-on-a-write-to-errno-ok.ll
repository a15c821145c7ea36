; CLAIM: The same rewrite without that promise is right.
; ARGS: errnomem-none-on-a-write-to-errno-ok.after.ll --no-identity
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define void @f() {
store i32 1, ptr @errno
ret void
}
@errno = external global i32
