; CLAIM: A subnormal input must be read as zero, and the target keeps it.
; EXPECT: illegal
define void @src(ptr %p) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = atomicrmw fmax ptr %p, float 0x7FF8000000000000 monotonic
  ret void
}
define void @tgt(ptr %p) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = atomicrmw or ptr %p, i32 0 monotonic
  ret void
}
