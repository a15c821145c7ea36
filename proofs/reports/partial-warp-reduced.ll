; https://github.com/taichi-dev/taichi/issues/5148

; CLAIM: In a block of 16 threads, a reduction over 32 lanes reads lanes that do not exist.
; ARGS: --items 16
; EXPECT: src_faulty=illegal

; CLAIM: It is right for every mask if only whole warps reduce.
; EXPECT: src_fixed=legal

target triple = "nvptx64-nvidia-cuda"

define void @src_faulty(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="sm_70" {
  %old = atomicrmw min ptr addrspace(1) %p, i32 %v monotonic
  ret void
}

define void @tgt_faulty(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="sm_70" {
entry:
  %mask = call i32 @llvm.nvvm.activemask()
  %far16 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %v, i32 16, i32 31)
  %min16 = call i32 @llvm.smin.i32(i32 %v, i32 %far16)
  %far8 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min16, i32 8, i32 31)
  %min8 = call i32 @llvm.smin.i32(i32 %min16, i32 %far8)
  %far4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min8, i32 4, i32 31)
  %min4 = call i32 @llvm.smin.i32(i32 %min8, i32 %far4)
  %far2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min4, i32 2, i32 31)
  %min2 = call i32 @llvm.smin.i32(i32 %min4, i32 %far2)
  %far1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min2, i32 1, i32 31)
  %min1 = call i32 @llvm.smin.i32(i32 %min2, i32 %far1)
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %update, label %done
update:
  %old = atomicrmw min ptr addrspace(1) %p, i32 %min1 monotonic
  br label %done
done:
  ret void
}

define void @src_fixed(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="sm_70" {
  %old = atomicrmw min ptr addrspace(1) %p, i32 %v monotonic
  ret void
}

define void @tgt_fixed(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="sm_70" {
entry:
  %mask = call i32 @llvm.nvvm.activemask()
  %whole = icmp eq i32 %mask, -1
  br i1 %whole, label %reduce, label %alone
alone:
  %own = atomicrmw min ptr addrspace(1) %p, i32 %v monotonic
  br label %done
reduce:
  %far16 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %v, i32 16, i32 31)
  %min16 = call i32 @llvm.smin.i32(i32 %v, i32 %far16)
  %far8 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min16, i32 8, i32 31)
  %min8 = call i32 @llvm.smin.i32(i32 %min16, i32 %far8)
  %far4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min8, i32 4, i32 31)
  %min4 = call i32 @llvm.smin.i32(i32 %min8, i32 %far4)
  %far2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min4, i32 2, i32 31)
  %min2 = call i32 @llvm.smin.i32(i32 %min4, i32 %far2)
  %far1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 %mask, i32 %min2, i32 1, i32 31)
  %min1 = call i32 @llvm.smin.i32(i32 %min2, i32 %far1)
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %update, label %done
update:
  %old = atomicrmw min ptr addrspace(1) %p, i32 %min1 monotonic
  br label %done
done:
  ret void
}
