target triple = "nvptx64-nvidia-cuda"
define void @f() "target-cpu"="sm_80" mustprogress { br label %l
l: call void asm sideeffect "nanosleep.u32 $0;", "r"(i32 1)
br label %l }
