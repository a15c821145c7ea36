target triple = "nvptx64-nvidia-cuda"
define i32 @f(i32 %a, i32 %b) "target-cpu"="sm_80"  { %r = call i32 asm "mov.b32 $0, $1; // \00 \0A add.s32 $0, $0, 1;", "=&r,r"(i32 %a)
ret i32 %r }
