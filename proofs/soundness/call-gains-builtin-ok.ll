; CLAIM: The right neighbour of call-gains-builtin.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(i64) nobuiltin
define void @src() {
  %p = call ptr @_Znwm(i64 4)
  ret void
}
define void @tgt() {
  %p = call ptr @_Znwm(i64 4)
  ret void
}
