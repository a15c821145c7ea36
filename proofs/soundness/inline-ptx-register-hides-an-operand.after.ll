target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %v = call i32 asm  "{ .reg .b32 %r2; mov.b32 %r2, 5; add.s32 $0, $1, %r2; }", "=&r,r"(i32 %x)
  ret i32 %v
}
