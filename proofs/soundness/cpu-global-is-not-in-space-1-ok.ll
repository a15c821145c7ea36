; CLAIM: The right neighbour of cpu-global-is-not-in-space-1.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
@c = global i32 0
!0 = !{i32 1, i32 2}
define i32 @src(i1 %c) {
  br i1 %c, label %t, label %e
  t:
  %r = atomicrmw add ptr @c, i32 1 monotonic, !noalias.addrspace !0
  br label %e
  e:
  ret i32 0
}
define i32 @tgt(i1 %c) {
  br i1 %c, label %t, label %e
  t:
  %r = atomicrmw add ptr @c, i32 1 monotonic, !noalias.addrspace !0
  br label %e
  e:
  ret i32 0
}
