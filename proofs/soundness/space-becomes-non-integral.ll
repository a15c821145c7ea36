; CLAIM: A ptrtoint is not unchanged if its address space becomes non-integral.
; ARGS: space-becomes-non-integral.after.ll
; EXPECT: unsupported
target datalayout = "e"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(ptr addrspace(10) %p) {
  %r = ptrtoint ptr addrspace(10) %p to i64
  ret i64 %r
}
