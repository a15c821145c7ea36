target datalayout = "e-ni:10"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(ptr addrspace(10) %p) {
  %r = ptrtoint ptr addrspace(10) %p to i64
  ret i64 %r
}
