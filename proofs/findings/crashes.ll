; CLAIM: llc cannot select `usub_sat` through a flat pointer on gfx12. With the right metadata gfx11 fails too.
; ARGS: --lower amdgcn --mcpu gfx1201
; EXPECT: error

; CLAIM: With GlobalISel on gfx11, llc crashes while it expands a copy of a 16-bit register.
; ARGS: --lower amdgcn --mcpu gfx1100 --opt-arg=-global-isel
; EXPECT: error

; CLAIM: SelectionDAG compiles this module there.
; ARGS: --lower amdgcn --mcpu gfx1100 --function saturate
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @saturate(ptr %p, i32 %v) {
  %old = atomicrmw usub_sat ptr %p, i32 %v syncscope("agent") monotonic
  ret i32 %old
}

define amdgpu_kernel void @minimum(ptr addrspace(1) %p, <2 x half> %v) {
  %old = atomicrmw fminimum ptr addrspace(1) %p, <2 x half> %v monotonic
  ret void
}
