target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) mustprogress {
  br label %l
l:

  br label %l
}

