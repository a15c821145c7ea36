; CLAIM: A mustprogress loop may not lose its only side effect, an empty sideeffect asm.
; ARGS: mustprogress-loop-loses-its-empty-assembly.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) mustprogress {
  br label %l
l:
  call void asm sideeffect "", "~{memory}"()
  br label %l
}

