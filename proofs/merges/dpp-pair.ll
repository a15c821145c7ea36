; CLAIM: Each even lane adds its own half and its right neighbour's in one RMW.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @src(ptr addrspace(1) align 4 %p, ptr addrspace(1) %x) "target-cpu"="gfx942" "uniform-work-group-size"="true" !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr half, ptr addrspace(1) %x, i32 %id
  %v = load half, ptr addrspace(1) %at
  %own = getelementptr half, ptr addrspace(1) %p, i32 %id
  %old = atomicrmw fadd ptr addrspace(1) %own, half %v syncscope("agent") monotonic
  ret void
}
define amdgpu_kernel void @tgt(ptr addrspace(1) align 4 %p, ptr addrspace(1) %x) "target-cpu"="gfx942" "uniform-work-group-size"="true" !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr half, ptr addrspace(1) %x, i32 %id
  %v = load half, ptr addrspace(1) %at
  %own = getelementptr half, ptr addrspace(1) %p, i32 %id
  %bits = bitcast half %v to i16
  %word = zext i16 %bits to i32
  %next = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %word, i32 257, i32 15, i32 15, i1 false)
  %high = shl i32 %next, 16
  %both = or i32 %word, %high
  %pair = bitcast i32 %both to <2 x half>
  %odd = trunc i32 %id to i1
  br i1 %odd, label %done, label %add
add:
  %old = atomicrmw fadd ptr addrspace(1) %own, <2 x half> %pair syncscope("agent") monotonic
  br label %done
done:
  ret void
}
