; CLAIM: The sum of the block rounds apart from p.
; ARGS: --timeout 5
; EXPECT: illegal
target triple = "nvptx64-nvidia-cuda"
@part = internal addrspace(3) global float undef
define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.reqntid"="2" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr float, ptr addrspace(1) %x, i32 %id
  %v = load float, ptr addrspace(1) %at
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %x) "nvvm.reqntid"="2" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr float, ptr addrspace(1) %x, i32 %id
  %v = load float, ptr addrspace(1) %at
  %leads = icmp eq i32 %id, 0
  br i1 %leads, label %clear, label %add
clear:
  store float -0.0, ptr addrspace(3) @part
  br label %add
add:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %before = atomicrmw fadd ptr addrspace(3) @part, float %v syncscope("block") monotonic
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %leads, label %flush, label %done
flush:
  %sum = load float, ptr addrspace(3) @part
  %old = atomicrmw fadd ptr addrspace(1) %p, float %sum syncscope("device") monotonic
  br label %done
done:
  ret void
}
