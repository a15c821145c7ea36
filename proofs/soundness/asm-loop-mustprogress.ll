; CLAIM: An endless loop in sideeffect assembly may not become an IR loop under `mustprogress`.
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define void @src(ptr %p, ptr %q, i32 %x) mustprogress {
entry:
call void asm sideeffect "L: bra L;", ""()
ret void
}
define void @tgt(ptr %p, ptr %q, i32 %x) mustprogress {
entry:
br label %l
l:
br label %l
}
