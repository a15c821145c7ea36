; CLAIM: A one-as release in LDS still follows the earlier stores to LDS.
; ARGS: one-as-release-swapped.s
; EXPECT: weakened

; CLAIM: The nearest right code.
; ARGS: one-as-release-swapped-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(3) %d, ptr addrspace(3) %q, i32 %v)  {
store i32 %v, ptr addrspace(3) %d
store atomic i32 %v, ptr addrspace(3) %q syncscope("workgroup-one-as") release, align 4
ret void
}
!0 = !{}
