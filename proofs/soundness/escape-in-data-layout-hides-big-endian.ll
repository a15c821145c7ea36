; CLAIM: Escapes in the data layout string are decoded before it is read.
; ARGS: escape-in-data-layout-hides-big-endian.after.ll
; EXPECT: unsupported
target datalayout = "m:e"
define i8 @f(ptr %p) {
  store i32 1, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
  }
