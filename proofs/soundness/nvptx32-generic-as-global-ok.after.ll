target triple = "nvptx-nvidia-cuda"

define i32 @f(ptr %p)  {
  %o = atomicrmw sub ptr %p, i32 -1 monotonic
  ret i32 %o
}

