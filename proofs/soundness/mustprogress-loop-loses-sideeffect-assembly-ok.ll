; CLAIM: The nearest right rewrite is legal.
; ARGS: mustprogress-loop-loses-sideeffect-assembly-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define void @f() mustprogress { br label %l
l:
br label %l }
