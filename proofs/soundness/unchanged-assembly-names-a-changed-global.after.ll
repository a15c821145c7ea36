target triple = "nvptx64-nvidia-cuda"
@g = addrspace(1) constant i32 2
define i32 @f() { %v = call i32 asm sideeffect "ld.global.u32 $0, [g];", "=r"()
  ret i32 %v }
