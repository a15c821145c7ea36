; CLAIM: The nearest right rewrite stays legal.
; ARGS: inline-ptx-declares-an-operand-again-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {
  %v = add i32 %x, 5
  ret i32 %v
}
