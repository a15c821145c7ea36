; CLAIM: A caller counts on the waits before a return.
; ARGS: returns-with-store-pending.s
; EXPECT: invalid

; CLAIM: The nearest right code.
; ARGS: returns-with-store-pending-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %p, i32 %v)  {
store i32 %v, ptr addrspace(1) %p
ret void
}
!0 = !{}
