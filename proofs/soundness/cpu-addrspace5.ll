; CLAIM: On x86-64 address space 5 is ordinary memory: two threads lose an update.
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"

define i32 @src(ptr addrspace(5) %p) {
  %r=atomicrmw add ptr addrspace(5) %p, i32 1 seq_cst
  ret i32 %r
}
define i32 @tgt(ptr addrspace(5) %p) {
  %r=load i32, ptr addrspace(5) %p
  %n=add i32 %r, 1
  store i32 %n, ptr addrspace(5) %p
  ret i32 %r
}
