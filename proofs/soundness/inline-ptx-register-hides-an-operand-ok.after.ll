target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %v = call i32 asm  "{ .reg .b32 tmp; mov.b32 tmp, 5; add.s32 $0, $1, tmp; }", "=&r,r"(i32 %x)
  ret i32 %v
}
