; CLAIM: Two inputs with one value share a register, so declaring one again hides both.
; ARGS: inline-ptx-declares-an-operand-again.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %v = add i32 %x, 5
  ret i32 %v
}
