; CLAIM: A variable in LDS lies where `!absolute_symbol` says.
; ARGS: lds-at-absolute-address.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
@v = addrspace(3) global i32 poison, !absolute_symbol !0
!0 = !{i32 16, i32 17}
define amdgpu_kernel void @f(ptr addrspace(1) %p) "amdgpu-lds-size"="20" {
e:
%x = atomicrmw xchg ptr addrspace(3) @v, i32 1 monotonic
store i32 %x, ptr addrspace(1) %p
ret void
}
