; CLAIM: The wait between the returning add and v_readfirstlane is gone, so the register may be read before the old value arrives.
; ARGS: reads-result-before-wait-gfx1201.s
; EXPECT: invalid

; The target is the output of llc 22 with -mcpu=gfx1201, with that one edit.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @take(ptr addrspace(1) %p, ptr addrspace(1) %out, i32 %v) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic, align 4
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %old, ptr addrspace(1) %slot, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
