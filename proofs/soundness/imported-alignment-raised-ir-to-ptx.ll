; CLAIM: A target may not raise the alignment of an imported variable that only it uses.
; ARGS: imported-alignment-raised-ir-to-ptx.after.ptx
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
@g=external addrspace(1) global i32,align 4
define i32 @f(ptr %p,i32 %x,i32 %y) {
ret i32 0
}
