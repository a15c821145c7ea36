; CLAIM: A register that inline PTX declares under one of llc's names hides the operand that llc puts there.
; ARGS: inline-ptx-register-hides-an-operand.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %v = add i32 %x, 5
  ret i32 %v
}
