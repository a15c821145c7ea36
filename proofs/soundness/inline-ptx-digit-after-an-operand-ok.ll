; CLAIM: The nearest right rewrite stays legal.
; ARGS: inline-ptx-digit-after-an-operand-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x) {

  ret i32 %x
}
