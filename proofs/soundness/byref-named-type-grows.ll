; CLAIM: The named type in a call's byref counts by its definition.
; ARGS: byref-named-type-grows.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
%T = type { [1 x i32] }
declare void @k(ptr byref(%T))
define void @f(ptr %p) {
  call void @k(ptr byref(%T) %p)
  ret void
}
