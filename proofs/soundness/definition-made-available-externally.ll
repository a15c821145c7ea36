; CLAIM: The target no longer emits the global.
; ARGS: definition-made-available-externally.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p, ptr %q, i32 %a) {
%v = load i32, ptr @G
ret i32 %v
}
@G =  global i32 0
