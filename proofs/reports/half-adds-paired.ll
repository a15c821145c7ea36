; https://github.com/triton-lang/triton/pull/5839
; The report pairs the adds of two lanes. Here one thread has both.

; CLAIM: Adds to elements 0 and 3 are not one packed add at element 0.
; EXPECT: src_faulty=illegal

; CLAIM: A test that the addresses adjoin keeps these two apart.
; EXPECT: src_fixed=legal

define void @src_faulty(ptr align 4 dereferenceable(8) %p, half %a, half %b) {
  %q = getelementptr half, ptr %p, i32 3
  %x = atomicrmw fadd ptr %p, half %a monotonic, align 4
  %y = atomicrmw fadd ptr %q, half %b monotonic, align 2
  ret void
}

define void @tgt_faulty(ptr align 4 dereferenceable(8) %p, half %a, half %b) {
  %low = insertelement <2 x half> poison, half %a, i32 0
  %both = insertelement <2 x half> %low, half %b, i32 1
  %old = atomicrmw fadd ptr %p, <2 x half> %both monotonic, align 4
  ret void
}

define void @src_fixed(ptr align 4 dereferenceable(8) %p, half %a, half %b) {
  %q = getelementptr half, ptr %p, i32 3
  %x = atomicrmw fadd ptr %p, half %a monotonic, align 4
  %y = atomicrmw fadd ptr %q, half %b monotonic, align 2
  ret void
}

define void @tgt_fixed(ptr align 4 dereferenceable(8) %p, half %a, half %b) {
entry:
  %q = getelementptr half, ptr %p, i32 3
  %next = getelementptr half, ptr %p, i32 1
  %adjoin = icmp eq ptr %q, %next
  br i1 %adjoin, label %paired, label %apart
paired:
  %low = insertelement <2 x half> poison, half %a, i32 0
  %both = insertelement <2 x half> %low, half %b, i32 1
  %old = atomicrmw fadd ptr %p, <2 x half> %both monotonic, align 4
  ret void
apart:
  %x = atomicrmw fadd ptr %p, half %a monotonic, align 4
  %y = atomicrmw fadd ptr %q, half %b monotonic, align 2
  ret void
}
