; RUN: opt -S -mcpu=gfx1201 -passes='amdgpu-atomic-optimizer<strategy=iterative>' %s | FileCheck %s
; RUN: opt -S -mcpu=gfx942 -passes='amdgpu-atomic-optimizer<strategy=dpp>' %s | FileCheck %s

; The metadata does not waive the sign of zero, so a divergent fsub must scan its negated operands.
; LLVM 22 fails this test.

; CLAIM: LLVM 22's scan is wrong even for an fsub that has opted in.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --opt-in amdgpu.allow.reassoc=reassoc
; EXPECT: illegal
; NEEDS: nsz

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @divergent_fsub(
; CHECK: fneg float %v
; CHECK: atomicrmw fadd ptr addrspace(1) %p, float %{{[0-9]+}} monotonic
define float @divergent_fsub(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic, !amdgpu.allow.reassoc !0
  ret float %old
}

!0 = !{}
