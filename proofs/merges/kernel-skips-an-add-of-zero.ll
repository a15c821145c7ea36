; CLAIM: Nothing in the kernel synchronises, so nobody can miss a relaxed add of zero.
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @src(ptr addrspace(1) %p, ptr addrspace(1) %x) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %id
  %v = load i32, ptr addrspace(1) %at
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  ret void
}
define ptx_kernel void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %x) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %id
  %v = load i32, ptr addrspace(1) %at
  %some = icmp ne i32 %v, 0
  br i1 %some, label %add, label %done
add:
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  br label %done
done:
  ret void
}
