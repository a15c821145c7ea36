; RUN: opt -S -mcpu=gfx1201 -passes='amdgpu-atomic-optimizer<strategy=iterative>' %s | FileCheck %s
; RUN: opt -S -mcpu=gfx942 -passes='amdgpu-atomic-optimizer<strategy=dpp>' %s | FileCheck %s

; What the gate stops. LLVM 22 fails this test, since it merges every one.

; CLAIM: LLVM 22 merges RMWs that have not opted in.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --opt-in amdgpu.allow.reassoc=reassoc
; EXPECT: uniform_fadd=illegal divergent_fadd=illegal uniform_fsub=illegal divergent_fsub=illegal other_metadata=illegal one_of_two=illegal

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @uniform_fadd(
; CHECK-NEXT: %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
; CHECK-NEXT: ret float %old
define float @uniform_fadd(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

; CHECK-LABEL: @divergent_fadd(
; CHECK-NEXT: %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
; CHECK-NEXT: ret float %old
define float @divergent_fadd(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

; CHECK-LABEL: @uniform_fsub(
; CHECK-NEXT: %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
; CHECK-NEXT: ret float %old
define float @uniform_fsub(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

; CHECK-LABEL: @divergent_fsub(
; CHECK-NEXT: %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
; CHECK-NEXT: ret float %old
define float @divergent_fsub(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

; CHECK-LABEL: @other_metadata(
; CHECK-NEXT: %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
; CHECK-NEXT: ret float %old
define float @other_metadata(ptr addrspace(1) inreg %p, float inreg %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic, !amdgpu.ignore.denormal.mode !0
  ret float %old
}

; CHECK-LABEL: @one_of_two(
; CHECK-NEXT: %exact = atomicrmw fadd ptr addrspace(1) %q, float %v monotonic
; CHECK: call {{.*}} @llvm.amdgcn.ballot
; CHECK: atomicrmw fadd ptr addrspace(1) %p, float %{{[0-9]+}} monotonic
define void @one_of_two(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q, float inreg %v) {
  %exact = atomicrmw fadd ptr addrspace(1) %q, float %v monotonic
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic, !amdgpu.allow.reassoc !0
  ret void
}

!0 = !{}
