; CLAIM: The nearest right rewrite is legal.
; ARGS: idle-assembly-gains-memory-none-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define void @f() "target-cpu"="sm_80" mustprogress { br label %l
l: call void asm sideeffect "", ""() #0
br label %l }
attributes #0 = { nounwind willreturn memory(none) }
