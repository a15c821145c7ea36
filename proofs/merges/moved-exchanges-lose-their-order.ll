; CLAIM: A lane's first exchange is made by its neighbour, after its second.
; ARGS: --full-warps --signature 'uniform ptr, i32, i32' --timeout 2
; EXPECT: illegal|unknown
target triple = "nvptx64-nvidia-cuda"
define void @src(ptr addrspace(1) %p, i32 %v, i32 %w) {
  %a = atomicrmw xchg ptr addrspace(1) %p, i32 %v syncscope("device") monotonic
  %b = atomicrmw xchg ptr addrspace(1) %p, i32 %w syncscope("device") monotonic
  ret void
}
define void @tgt(ptr addrspace(1) %p, i32 %v, i32 %w) {
  %u = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v, i32 1, i32 31)
  %b = atomicrmw xchg ptr addrspace(1) %p, i32 %w syncscope("device") monotonic
  %a = atomicrmw xchg ptr addrspace(1) %p, i32 %u syncscope("device") monotonic
  ret void
}
