; CLAIM: The nearest right rewrite is legal.
; ARGS: nanosleep-in-mustprogress-loop-loses-sideeffect-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define void @f() "target-cpu"="sm_80" mustprogress { br label %l
l: call void asm  "nanosleep.u32 $0;", "r"(i32 1) nounwind willreturn memory(none)
br label %l }
