target triple = "nvptx64-nvidia-cuda"
define void @f() {
  br label %l
l:

  br label %l
}

