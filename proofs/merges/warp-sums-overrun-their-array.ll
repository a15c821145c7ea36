; CLAIM: A third warp stores past the end of the array, and is not counted.
; ARGS: --timeout 5
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"
@parts = internal addrspace(3) global [2 x i32] undef, align 8
define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.reqntid"="96" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %id
  %v = load i32, ptr addrspace(1) %at
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.reqntid"="96" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %id
  %v = load i32, ptr addrspace(1) %at
  %lane = and i32 %id, 31
  %warp = lshr i32 %id, 5
  %total = call i32 @llvm.nvvm.redux.sync.add(i32 %v, i32 -1)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %put, label %wait
put:
  %slot = getelementptr inbounds i32, ptr addrspace(3) @parts, i32 %warp
  store i32 %total, ptr addrspace(3) %slot
  br label %wait
wait:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %leads = icmp eq i32 %id, 0
  br i1 %leads, label %flush, label %done
flush:
  %both = load <2 x i32>, ptr addrspace(3) @parts
  %a = extractelement <2 x i32> %both, i32 0
  %b = extractelement <2 x i32> %both, i32 1
  %sum = add i32 %a, %b
  %old = atomicrmw add ptr addrspace(1) %p, i32 %sum syncscope("device") monotonic
  br label %done
done:
  ret void
}
