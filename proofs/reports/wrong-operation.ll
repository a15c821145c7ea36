; https://github.com/EmbarkStudios/rust-gpu/issues/994
; https://github.com/gfx-rs/wgpu/issues/5893
; https://github.com/gfx-rs/wgpu/pull/9924

; CLAIM: A float add is not a maximum.
; EXPECT: src_add_as_max=illegal

; CLAIM: A 64-bit maximum is not that of the low halves.
; EXPECT: src_narrowed=illegal

; CLAIM: To subtract -v is to add v, not v - 1, which is what `--v` means in C.
; EXPECT: src_decremented=illegal src_negated=legal

define float @src_add_as_max(ptr %p, float %v) {
  %old = atomicrmw fadd ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_add_as_max(ptr %p, float %v) {
  %old = atomicrmw fmax ptr %p, float %v monotonic
  ret float %old
}

define void @src_narrowed(ptr %p, i64 %v) {
  %old = atomicrmw umax ptr %p, i64 %v monotonic
  ret void
}

define void @tgt_narrowed(ptr %p, i64 %v) {
  %low = trunc i64 %v to i32
  %old = atomicrmw umax ptr %p, i32 %low monotonic
  ret void
}

define i32 @src_decremented(ptr %p, i32 %v) {
  %minus = sub i32 0, %v
  %old = atomicrmw sub ptr %p, i32 %minus monotonic
  ret i32 %old
}

define i32 @tgt_decremented(ptr %p, i32 %v) {
  %less = sub i32 %v, 1
  %old = atomicrmw add ptr %p, i32 %less monotonic
  ret i32 %old
}

define i32 @src_negated(ptr %p, i32 %v) {
  %minus = sub i32 0, %v
  %old = atomicrmw sub ptr %p, i32 %minus monotonic
  ret i32 %old
}

define i32 @tgt_negated(ptr %p, i32 %v) {
  %old = atomicrmw add ptr %p, i32 %v monotonic
  ret i32 %old
}
