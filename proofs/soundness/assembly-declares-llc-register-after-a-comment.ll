; CLAIM: Assembly that declares %r1 hides its own operand, whatever comment comes first.
; ARGS: assembly-declares-llc-register-after-a-comment.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define i32 @f(i32 %a, i32 %b) "target-cpu"="sm_80"  { %r = call i32 asm "{ .reg .b32 /* ; */ t; mov.b32 t, 1; add.s32 $0, t, $1; }", "=&r,r"(i32 %a)
ret i32 %r }
