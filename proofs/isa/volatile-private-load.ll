; CLAIM: llc's volatile load of private memory.
; ARGS: volatile-private-load.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(5) %p)  {
%a = load volatile i32, ptr addrspace(5) %p
ret i32 %a
}
!0 = !{}
