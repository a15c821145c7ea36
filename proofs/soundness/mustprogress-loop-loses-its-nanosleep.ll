; CLAIM: A mustprogress loop may not lose its only side effect, a nanosleep.
; ARGS: mustprogress-loop-loses-its-nanosleep.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f() mustprogress {
  br label %l
l:
  call void asm sideeffect "nanosleep.u32 100;", ""()
  br label %l
}

