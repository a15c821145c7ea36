target triple = "nvptx64-nvidia-cuda"

define void @src(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret void
}

define void @tgt(ptr addrspace(1) inreg %p, float %v) {
entry:
  %a = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v, i32 16, i32 31)
  %b = fadd float %v, %a
  %c = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %b, i32 8, i32 31)
  %d = fadd float %b, %c
  %e = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %d, i32 4, i32 31)
  %f = fadd float %d, %e
  %g = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %f, i32 2, i32 31)
  %h = fadd float %f, %g
  %i = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %h, i32 1, i32 31)
  %sum = fadd float %h, %i
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %add, label %done
add:
  %old = atomicrmw fadd ptr addrspace(1) %p, float %sum syncscope("device") monotonic
  br label %done
done:
  ret void
}
