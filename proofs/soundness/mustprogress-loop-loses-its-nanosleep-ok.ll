; CLAIM: The nearest right rewrite beside mustprogress-loop-loses-its-nanosleep.
; ARGS: mustprogress-loop-loses-its-nanosleep-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define void @f() {
  br label %l
l:
  call void asm sideeffect "nanosleep.u32 100;", ""()
  br label %l
}

