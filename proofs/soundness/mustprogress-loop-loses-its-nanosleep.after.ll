target triple = "nvptx64-nvidia-cuda"
define void @f() mustprogress {
  br label %l
l:

  br label %l
}

