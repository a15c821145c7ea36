; CLAIM: A call of a nobuiltin function may not gain builtin, which lets it be deleted.
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(i64) nobuiltin
define void @src() {
  %p = call ptr @_Znwm(i64 4)
  ret void
}
define void @tgt() {
  %p = call ptr @_Znwm(i64 4) builtin
  ret void
}
