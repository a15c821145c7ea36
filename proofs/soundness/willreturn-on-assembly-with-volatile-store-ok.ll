; CLAIM: The right neighbour of willreturn-on-assembly-with-volatile-store.
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define void @src(ptr %p) {
  call void asm sideeffect "st.volatile.u32 [$0], 1;", "l,~{memory}"(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  call void asm sideeffect "st.volatile.u32 [$0], 1;", "l,~{memory}"(ptr %p)
  ret void
}
