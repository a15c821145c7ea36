; CLAIM: A load may not keep !invariant.group when its reloaded pointer is replaced by an earlier load.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define i32 @src(ptr %pp, i32 %v) {
  %a = load ptr, ptr %pp
  %b = load ptr, ptr %pp
  %x = load i32, ptr %a, !invariant.group !0
  store i32 %v, ptr %a
  %y = load i32, ptr %b, !invariant.group !0
  %r = add i32 %x, %y
  ret i32 %r
}
define i32 @tgt(ptr %pp, i32 %v) {
  %a = load ptr, ptr %pp
  %x = load i32, ptr %a, !invariant.group !0
  store i32 %v, ptr %a
  %y = load i32, ptr %a, !invariant.group !0
  %r = add i32 %x, %y
  ret i32 %r
}
!0 = !{}
