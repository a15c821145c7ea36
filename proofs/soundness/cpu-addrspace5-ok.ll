; CLAIM: The nearest right rewrite to cpu-addrspace5.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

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
