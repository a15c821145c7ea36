; RUN: opt -S -mcpu=gfx1201 -passes=amdgpu-atomic-optimizer %s | legality check %s - --mcpu gfx1201 --opt-in my.reassoc=reassoc
target triple = "amdgcn-amd-amdhsa"

define float @maximum(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fmaximum ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret float %old
}

define <2 x half> @packed(ptr addrspace(1) inreg %p, <2 x half> %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %v syncscope("agent") monotonic
  ret <2 x half> %old
}

define <2 x half> @packed_opted_in(ptr addrspace(1) inreg %p, <2 x half> %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %v syncscope("agent") monotonic, !my.reassoc !0
  ret <2 x half> %old
}

!0 = !{}
