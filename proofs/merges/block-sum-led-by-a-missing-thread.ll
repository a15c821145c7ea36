; CLAIM: In a block of one thread, nobody adds the sum to p.
; ARGS: --timeout 2
; EXPECT: unknown
target triple = "nvptx64-nvidia-cuda"
@part = internal addrspace(3) global i32 undef
define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.maxntid"="80" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %id
  %v = load i32, ptr addrspace(1) %at
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.maxntid"="80" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %id
  %v = load i32, ptr addrspace(1) %at
  %leads = icmp eq i32 %id, 1
  br i1 %leads, label %clear, label %add
clear:
  store i32 0, ptr addrspace(3) @part
  br label %add
add:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %before = atomicrmw add ptr addrspace(3) @part, i32 %v syncscope("block") monotonic
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %leads, label %flush, label %done
flush:
  %sum = load i32, ptr addrspace(3) @part
  %old = atomicrmw add ptr addrspace(1) %p, i32 %sum syncscope("device") monotonic
  br label %done
done:
  ret void
}
