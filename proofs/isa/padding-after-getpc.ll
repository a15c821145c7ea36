; CLAIM: Padding moves an address that is relative to the program counter.
; ARGS: padding-after-getpc.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: padding-after-getpc-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
@x = hidden addrspace(1) global [16 x i32] zeroinitializer
define i32 @f()  {
%v = load i32, ptr addrspace(1) @x
ret i32 %v
}
!0 = !{}
