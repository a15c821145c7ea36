; CLAIM: The right neighbour of cpu-alloca-is-not-in-space-5.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
!0 = !{i32 5, i32 6}
define i32 @src(i1 %c) {
  %a = alloca i32
  store i32 0, ptr %a
  br i1 %c, label %t, label %e
  t:
  store i32 1, ptr %a, !noalias.addrspace !0
  br label %e
  e:
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt(i1 %c) {
  %a = alloca i32
  store i32 0, ptr %a
  br i1 %c, label %t, label %e
  t:
  store i32 1, ptr %a, !noalias.addrspace !0
  br label %e
  e:
  %r = load i32, ptr %a
  ret i32 %r
}
