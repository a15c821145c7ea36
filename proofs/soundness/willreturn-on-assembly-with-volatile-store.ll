; CLAIM: Assembly with a volatile store may not gain willreturn.
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"

define void @src(ptr %p) {
  call void asm sideeffect "st.volatile.u32 [$0], 1;", "l,~{memory}"(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  call void asm sideeffect "st.volatile.u32 [$0], 1;", "l,~{memory}"(ptr %p) willreturn
  ret void
}
