; CLAIM: A function is not unchanged if a global that its assembly names has another initializer.
; ARGS: unchanged-assembly-names-a-changed-global.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
@g = addrspace(1) constant i32 1
define i32 @f() { %v = call i32 asm sideeffect "ld.global.u32 $0, [g];", "=r"()
  ret i32 %v }
