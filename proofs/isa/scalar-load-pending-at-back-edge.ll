; CLAIM: The store of the next iteration may overtake a scalar load.
; ARGS: scalar-load-pending-at-back-edge.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: scalar-load-pending-at-back-edge-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @f(ptr addrspace(1) noalias %p,ptr addrspace(1) noalias %o,i32 %n)  {
e:
br label %l
l:
%i=phi i32 [0,%e],[%j,%l]
%y=phi i32 [0,%e],[%x,%l]
%q=getelementptr i32,ptr addrspace(1) %p,i32 %i
store i32 7,ptr addrspace(1) %q
store i32 %y,ptr addrspace(1) %o
%j=add i32 %i,1
%r=getelementptr i32,ptr addrspace(1) %p,i32 %j
%x=load i32,ptr addrspace(1) %r,!amdgpu.noclobber !0
%c=icmp uge i32 %j,%n
br i1 %c,label %z,label %l
z:
ret void
}
!0=!{}
