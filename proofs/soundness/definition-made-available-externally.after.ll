target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p, ptr %q, i32 %a) {
%v = load i32, ptr @G
ret i32 %v
}
@G = available_externally global i32 0
