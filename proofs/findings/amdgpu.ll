; CLAIM: The optimizer turns a wave's volatile adds into one.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201
; EXPECT: volatile_add=weakened

; CLAIM: It reassociates in a strictfp function too.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201
; EXPECT: strict_fadd=illegal
; NEEDS: reassoc

; CLAIM: Expansion to a loop drops volatile.
; ARGS: --passes atomic-expand --mcpu gfx1201
; EXPECT: volatile_fsub=weakened

; CLAIM: So does widening a byte to its word.
; ARGS: --passes atomic-expand --mcpu gfx1201
; EXPECT: volatile_byte=weakened

; CLAIM: An or with 0 becomes a load.
; ARGS: --passes atomic-expand --mcpu gfx1201
; EXPECT: or_zero=weakened

; CLAIM: A volatile one does too, and the load is not volatile.
; ARGS: --passes atomic-expand --mcpu gfx1201 --allow ordering
; EXPECT: volatile_or_zero=weakened

; CLAIM: These reach machine code.
; ARGS: --function volatile_add --function or_zero --lower amdgcn --mcpu gfx1201
; EXPECT: weakened

target triple = "amdgcn-amd-amdhsa"

define i32 @volatile_add(ptr addrspace(1) inreg %p, i32 inreg %v) {
  %old = atomicrmw volatile add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

define float @strict_fadd(ptr addrspace(1) inreg %p, float inreg %v) strictfp {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define float @volatile_fsub(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw volatile fsub ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

define i8 @volatile_byte(ptr addrspace(1) %p, i8 %v) {
  %old = atomicrmw volatile or ptr addrspace(1) %p, i8 %v syncscope("agent") monotonic
  ret i8 %old
}

define i32 @or_zero(ptr addrspace(1) %p) {
  %old = atomicrmw or ptr addrspace(1) %p, i32 0 syncscope("agent") monotonic
  ret i32 %old
}

define i32 @volatile_or_zero(ptr addrspace(1) %p) {
  %old = atomicrmw volatile or ptr addrspace(1) %p, i32 0 syncscope("agent") monotonic
  ret i32 %old
}
