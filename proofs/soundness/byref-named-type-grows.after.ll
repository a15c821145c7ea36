target triple = "x86_64-unknown-linux-gnu"
%T = type { [400 x i32] }
declare void @k(ptr byref(%T))
define void @f(ptr %p) {
  call void @k(ptr byref(%T) %p)
  ret void
}
