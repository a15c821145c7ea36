; CLAIM: The loop goes on for ever once every lane has left it.
; ARGS: loop-with-no-lane-on.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: loop-with-no-lane-on-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(1) %p, i32 %v)  {
%r = atomicrmw nand ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
ret i32 %r
}
!0 = !{}
