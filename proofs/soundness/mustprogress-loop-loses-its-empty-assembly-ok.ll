; CLAIM: The nearest right rewrite beside mustprogress-loop-loses-its-empty-assembly.
; ARGS: mustprogress-loop-loses-its-empty-assembly-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) {
  br label %l
l:
  call void asm sideeffect "", "~{memory}"()
  br label %l
}

