target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %v = call i32 asm  "mov.b32 $0, ${10};", "=r,r,r,r,r,r,r,r,r,r,r"(i32 1,i32 1,i32 1,i32 1,i32 1,i32 1,i32 1,i32 1,i32 1,i32 %x)
  ret i32 %v
}
