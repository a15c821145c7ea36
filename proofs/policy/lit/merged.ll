; RUN: opt -S -mcpu=gfx1201 -passes='amdgpu-atomic-optimizer<strategy=iterative>' %s | FileCheck %s
; RUN: opt -S -mcpu=gfx942 -passes='amdgpu-atomic-optimizer<strategy=dpp>' %s | FileCheck %s

; What the gate lets through. LLVM 22 passes this test.

; CLAIM: Each merge is right, given what the metadata waives.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --opt-in amdgpu.allow.reassoc=reassoc
; EXPECT: legal

; CLAIM: So is each by DPP in wave64.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx942 --opt-in amdgpu.allow.reassoc=reassoc
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @uniform_fadd(
; CHECK: call {{.*}} @llvm.amdgcn.ballot
; CHECK: atomicrmw fadd ptr addrspace(1) %p, float %{{[0-9]+}} monotonic
define float @uniform_fadd(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic, !amdgpu.allow.reassoc !0
  ret float %old
}

; CHECK-LABEL: @divergent_fadd(
; CHECK: call {{.*}} @llvm.amdgcn.ballot
; CHECK: atomicrmw fadd ptr addrspace(1) %p, float %{{[0-9]+}} monotonic
define float @divergent_fadd(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic, !amdgpu.allow.reassoc !0
  ret float %old
}

; CHECK-LABEL: @uniform_fsub(
; CHECK: call {{.*}} @llvm.amdgcn.ballot
; CHECK: atomicrmw fsub ptr addrspace(1) %p, float %{{[0-9]+}} monotonic
define float @uniform_fsub(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic, !amdgpu.allow.reassoc !0
  ret float %old
}

; CHECK-LABEL: @integer_add(
; CHECK: call {{.*}} @llvm.amdgcn.ballot
; CHECK: atomicrmw add ptr addrspace(1) %p, i32 %{{[0-9]+}} monotonic
define i32 @integer_add(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

!0 = !{}
