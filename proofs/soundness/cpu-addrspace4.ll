; CLAIM: On x86-64 address space 4 can be written: the source adds 1 and the target 2.
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr addrspace(4) %p) {
  %r=atomicrmw add ptr addrspace(4) %p, i32 1 seq_cst
  ret void
}
define void @tgt(ptr addrspace(4) %p) {
  %r=atomicrmw add ptr addrspace(4) %p, i32 2 seq_cst
  ret void
}
