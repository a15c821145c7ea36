; CLAIM: The nearest right rewrite to cpu-addrspace4.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr addrspace(1) %p) {
  %r=atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst
  ret void
}
define void @tgt(ptr addrspace(1) %p) {
  %r=atomicrmw sub ptr addrspace(1) %p, i32 -1 seq_cst
  ret void
}
