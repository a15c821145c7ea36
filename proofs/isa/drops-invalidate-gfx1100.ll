; CLAIM: The buffer_gl0_inv after an agent acq_rel add is gone, so the next load may hit a stale line (AMDGPUUsage, "Memory Model GFX10-GFX11").
; ARGS: drops-invalidate-gfx1100.s
; EXPECT: weakened

; The target is the output of llc 22 with -mcpu=gfx1100, with that one edit.

target triple = "amdgcn-amd-amdhsa"

define <2 x i32> @arrive(ptr addrspace(1) %mine, ptr addrspace(1) %count, ptr addrspace(1) %theirs, i32 %v) #0 {
  store i32 %v, ptr addrspace(1) %mine, align 4
  %old = atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") acq_rel, align 4
  %seen = load i32, ptr addrspace(1) %theirs, align 4
  %lo = insertelement <2 x i32> poison, i32 %old, i32 0
  %both = insertelement <2 x i32> %lo, i32 %seen, i32 1
  ret <2 x i32> %both
}

attributes #0 = { "target-cpu"="gfx1100" }
