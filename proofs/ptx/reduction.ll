; CLAIM: A fence after red acquires nothing, though one after atom does. A fence before red releases.
; ARGS: reduction.ptx
; EXPECT: acquire_by_red=weakened fence_after_red=weakened acquire_by_atom=legal release_by_red=legal

; CLAIM: fence needs sm_70.
; ARGS: reduction-old-sm.ptx
; EXPECT: acquire_by_atom=invalid

; CLAIM: sm_90 needs PTX 7.8.
; ARGS: reduction-old-isa.ptx
; EXPECT: acquire_by_atom=invalid

target triple = "nvptx64-nvidia-cuda"

define void @acquire_by_red(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 acquire
  ret void
}

define void @fence_after_red(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 monotonic
  fence acquire
  ret void
}

define void @acquire_by_atom(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 acquire
  ret void
}

define void @release_by_red(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 release
  ret void
}
