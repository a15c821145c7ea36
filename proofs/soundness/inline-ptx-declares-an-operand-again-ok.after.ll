target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %v = call i32 asm  "{ .reg .b32 t; mov.b32 t, 5; add.s32 $0, t, $2; }", "=&r,r,r"(i32 %x, i32 %x)
  ret i32 %v
}
