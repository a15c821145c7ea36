; CLAIM: A misaligned store may not become a swap.
; ARGS: misaligned-store-as-swap.s
; EXPECT: illegal

; CLAIM: The nearest right code.
; ARGS: misaligned-store-as-swap-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %p,i32 %v)  {
store i32 %v,ptr addrspace(1) %p,align 1
ret void
}
