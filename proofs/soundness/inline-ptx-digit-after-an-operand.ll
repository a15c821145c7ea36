; CLAIM: A digit after an operand does not name another operand.
; ARGS: inline-ptx-digit-after-an-operand.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {

  ret i32 %x
}
