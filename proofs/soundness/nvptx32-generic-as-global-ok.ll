; CLAIM: The nearest right neighbour of nvptx32-generic-as-global.
; ARGS: nvptx32-generic-as-global-ok.after.ll
; EXPECT: legal
target triple = "nvptx-nvidia-cuda"

define i32 @f(ptr %p)  {
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %o
}

