target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu9.42-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) inreg %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree writeonly captures(none) %2, ptr addrspace(1) inreg nofree readnone captures(none) %3, ptr addrspace(1) inreg nofree readnone captures(none) %4) local_unnamed_addr #0 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = and i32 %6, 63
  %8 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 159744)
  %9 = shl nuw nsw i32 %7, 1
  %10 = tail call i16 @llvm.amdgcn.raw.ptr.buffer.load.i16(ptr addrspace(8) %8, i32 %9, i32 0, i32 0)
  %11 = bitcast i16 %10 to half
  %12 = zext nneg i32 %7 to i64
  %13 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %12
  %14 = and i32 %6, 1
  %15 = ptrtoint ptr addrspace(1) %13 to i64
  %16 = insertelement <2 x half> zeroinitializer, half %11, i32 %14
  %17 = bitcast <2 x half> %16 to i32
  %18 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %17, i32 257, i32 15, i32 15, i1 false)
  %19 = or i32 %18, %17
  %20 = bitcast i32 %19 to <2 x half>
  %21 = bitcast i64 %15 to <2 x i32>
  %22 = extractelement <2 x i32> %21, i64 0
  %23 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %22, i32 257, i32 15, i32 15, i1 false)
  %24 = insertelement <2 x i32> poison, i32 %23, i64 0
  %25 = extractelement <2 x i32> %21, i64 1
  %26 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %25, i32 257, i32 15, i32 15, i1 false)
  %27 = insertelement <2 x i32> %24, i32 %26, i64 1
  %28 = bitcast <2 x i32> %27 to i64
  %29 = icmp ne i64 %28, -1
  %30 = select i1 %29, i64 %28, i64 %15
  %31 = icmp eq i32 %14, 0
  %32 = inttoptr i64 %30 to ptr addrspace(1)
  br i1 %31, label %33, label %49

33:                                               ; preds = %5
  %34 = add i64 %15, 2
  %35 = icmp eq i64 %34, %28
  %36 = and i64 %15, 3
  %37 = icmp eq i64 %36, 0
  %38 = and i1 %37, %35
  %39 = and i1 %29, %38
  br i1 %39, label %47, label %40

40:                                               ; preds = %33
  %41 = extractelement <2 x half> %20, i64 0
  %42 = extractelement <2 x half> %20, i64 1
  %43 = atomicrmw fadd ptr addrspace(1) %13, half %41 syncscope("agent") monotonic, align 2
  %44 = atomicrmw fadd ptr addrspace(1) %32, half %42 syncscope("agent") monotonic, align 2
  %45 = insertelement <2 x half> poison, half %43, i64 0
  %46 = insertelement <2 x half> %45, half %44, i64 1
  br label %49

47:                                               ; preds = %33
  %48 = atomicrmw fadd ptr addrspace(1) %13, <2 x half> %20 syncscope("agent") monotonic, align 4
  br label %49

49:                                               ; preds = %47, %40, %5
  %50 = phi <2 x half> [ %48, %47 ], [ %46, %40 ], [ undef, %5 ]
  %51 = bitcast <2 x half> %50 to i32
  %52 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %51, i32 273, i32 15, i32 15, i1 false)
  %extelt.offset = lshr i32 %52, 16
  %53 = trunc nuw i32 %extelt.offset to i16
  %54 = bitcast i16 %53 to half
  %55 = insertelement <2 x half> %50, half %54, i64 1
  %56 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 159744)
  %bc = bitcast <2 x half> %55 to <2 x i16>
  %57 = extractelement <2 x i16> %bc, i32 %14
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i16(i16 %57, ptr addrspace(8) %56, i32 %9, i32 0, i32 0)
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #2

declare i16 @llvm.amdgcn.raw.ptr.buffer.load.i16(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #3

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4

declare void @llvm.amdgcn.raw.ptr.buffer.store.i16(i16, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #5

attributes #0 = { mustprogress norecurse nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem: none) "amdgpu-agpr-alloc"="0" "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!2, !3}

!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!6 = !{null, !7, !7, !7, !9, !9}
