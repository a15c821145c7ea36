target triple = "nvptx64-nvidia-cuda"
define void @f() "target-cpu"="sm_80" mustprogress { br label %l
l: call void asm sideeffect "", ""()
br label %l }
attributes #0 = { nounwind willreturn memory(none) }
