target triple = "nvptx64-nvidia-cuda"
define void @f() mustprogress { br label %l
l: %x = call i32 asm sideeffect "mov.b32 $0, 0;", "=r"()
br label %l }
