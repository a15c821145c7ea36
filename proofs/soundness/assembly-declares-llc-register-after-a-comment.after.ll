target triple = "nvptx64-nvidia-cuda"
define i32 @f(i32 %a, i32 %b) "target-cpu"="sm_80"  { %r = call i32 asm "{ .reg .b32 /* ; */ %r1; mov.b32 %r1, 1; add.s32 $0, %r1, $1; }", "=&r,r"(i32 %a)
ret i32 %r }
