; CLAIM: Without `tail`, inline assembly may access an alloca.
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define i32 @src(ptr %p, ptr %q, i32 %x)  {
entry:
ret i32 %x
}
define i32 @tgt(ptr %p, ptr %q, i32 %x)  {
entry:
%a = alloca i32
store i32 %x, ptr %a
%r = call i32 asm sideeffect "ld.u32 $0,[$1];", "=r,l,~{memory}"(ptr %a)
ret i32 %r
}
