; What `opt -S -passes=amdgpu-atomic-optimizer -mcpu=gfx1201` of LLVM 22 makes of count.ll.
; ModuleID = 'count.ll'
source_filename = "count.ll"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @count(ptr addrspace(1) %total) #0 {
  %1 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %1, i32 0)
  %3 = call i32 @llvm.ctpop.i32(i32 %1)
  %4 = uitofp i32 %3 to float
  %5 = fmul float 1.000000e+00, %4
  %6 = icmp eq i32 %2, 0
  br i1 %6, label %7, label %9

7:                                                ; preds = %0
  %8 = atomicrmw fadd ptr addrspace(1) %total, float %5 monotonic, align 4
  br label %9

9:                                                ; preds = %0, %7
  ret void
}

; Function Attrs: convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ballot.i32(i1) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #3

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
