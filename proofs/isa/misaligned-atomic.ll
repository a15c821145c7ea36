; CLAIM: An atomic instruction needs natural alignment.
; ARGS: misaligned-atomic.s
; EXPECT: illegal

target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %p,i64 %v)  {
%r=atomicrmw add ptr addrspace(1) %p,i64 %v monotonic,align 4
ret void
}
