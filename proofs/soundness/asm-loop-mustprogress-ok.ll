; CLAIM: Without `mustprogress`, the two endless loops are alike.
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define void @src(ptr %p, ptr %q, i32 %x)  {
entry:
call void asm sideeffect "L: bra L;", ""()
ret void
}
define void @tgt(ptr %p, ptr %q, i32 %x)  {
entry:
br label %l
l:
br label %l
}
