target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu9.42-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

define amdgpu_kernel void @kernel(ptr addrspace(1) inreg nofree captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree writeonly captures(none) %2, ptr addrspace(1) inreg nofree readnone captures(none) %3, ptr addrspace(1) inreg nofree readnone captures(none) %4) local_unnamed_addr #0 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = and i32 %6, 63
  %8 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 159744)
  %9 = shl nuw nsw i32 %7, 4
  %10 = tail call <4 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v4i32(ptr addrspace(8) %8, i32 %9, i32 0, i32 0)
  %11 = shl nuw nsw i32 %6, 3
  %12 = and i32 %11, 120
  %13 = lshr i32 %6, 2
  %14 = and i32 %13, 4
  %15 = shl nuw nsw i32 %6, 2
  %16 = and i32 %15, 128
  %17 = or disjoint i32 %14, %16
  %18 = or disjoint i32 %17, %12
  %19 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %18
  %20 = shufflevector <4 x i32> %10, <4 x i32> poison, <1 x i32> zeroinitializer
  store <1 x i32> %20, ptr addrspace(3) %19, align 4
  %21 = xor i32 %18, 320
  %22 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %21
  %23 = shufflevector <4 x i32> %10, <4 x i32> poison, <1 x i32> <i32 1>
  store <1 x i32> %23, ptr addrspace(3) %22, align 4
  %24 = xor i32 %18, 516
  %25 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %24
  %26 = shufflevector <4 x i32> %10, <4 x i32> poison, <1 x i32> <i32 2>
  store <1 x i32> %26, ptr addrspace(3) %25, align 4
  %27 = xor i32 %18, 836
  %28 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %27
  %29 = shufflevector <4 x i32> %10, <4 x i32> poison, <1 x i32> <i32 3>
  store <1 x i32> %29, ptr addrspace(3) %28, align 4
  fence syncscope("wavefront") release, !mmra !14
  tail call void @llvm.amdgcn.wave.barrier()
  fence syncscope("wavefront") acquire, !mmra !14
  %30 = shl nuw nsw i32 %6, 1
  %31 = and i32 %30, 120
  %32 = and i32 %6, 1
  %33 = icmp eq i32 %32, 0
  %34 = select i1 %33, i32 0, i32 320
  %35 = and i32 %6, 2
  %36 = icmp eq i32 %35, 0
  %37 = select i1 %36, i32 0, i32 516
  %38 = xor i32 %34, %31
  %39 = or disjoint i32 %38, %37
  %40 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %39
  %41 = load <1 x i32>, ptr addrspace(3) %40, align 4
  %42 = extractelement <1 x i32> %41, i64 0
  %43 = getelementptr inbounds nuw i8, ptr addrspace(3) %40, i32 128
  %44 = load <1 x i32>, ptr addrspace(3) %43, align 4
  %45 = extractelement <1 x i32> %44, i64 0
  %46 = xor i32 %39, 4
  %47 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %46
  %48 = load <1 x i32>, ptr addrspace(3) %47, align 4
  %49 = extractelement <1 x i32> %48, i64 0
  %50 = getelementptr inbounds nuw i8, ptr addrspace(3) %47, i32 128
  %51 = load <1 x i32>, ptr addrspace(3) %50, align 4
  %52 = extractelement <1 x i32> %51, i64 0
  %53 = zext nneg i32 %7 to i64
  %54 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %53
  %55 = getelementptr i8, ptr addrspace(1) %54, i64 256
  %56 = getelementptr i8, ptr addrspace(1) %54, i64 512
  %57 = getelementptr i8, ptr addrspace(1) %54, i64 768
  %58 = atomicrmw max ptr addrspace(1) %54, i32 %42 syncscope("agent") monotonic, align 4
  %59 = atomicrmw max ptr addrspace(1) %55, i32 %49 syncscope("agent") monotonic, align 4
  %60 = atomicrmw max ptr addrspace(1) %56, i32 %45 syncscope("agent") monotonic, align 4
  %61 = atomicrmw max ptr addrspace(1) %57, i32 %52 syncscope("agent") monotonic, align 4
  fence syncscope("workgroup") release, !mmra !14
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !14
  %62 = insertelement <1 x i32> poison, i32 %58, i64 0
  store <1 x i32> %62, ptr addrspace(3) %40, align 4
  %63 = insertelement <1 x i32> poison, i32 %60, i64 0
  store <1 x i32> %63, ptr addrspace(3) %43, align 4
  %64 = insertelement <1 x i32> poison, i32 %59, i64 0
  store <1 x i32> %64, ptr addrspace(3) %47, align 4
  %65 = insertelement <1 x i32> poison, i32 %61, i64 0
  store <1 x i32> %65, ptr addrspace(3) %50, align 4
  fence syncscope("wavefront") release, !mmra !14
  tail call void @llvm.amdgcn.wave.barrier()
  fence syncscope("wavefront") acquire, !mmra !14
  %66 = load <1 x i32>, ptr addrspace(3) %19, align 4
  %67 = load <1 x i32>, ptr addrspace(3) %22, align 4
  %68 = load <1 x i32>, ptr addrspace(3) %25, align 4
  %69 = shufflevector <1 x i32> %68, <1 x i32> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %70 = load <1 x i32>, ptr addrspace(3) %28, align 4
  %71 = shufflevector <1 x i32> %70, <1 x i32> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %72 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 159744)
  %73 = shufflevector <1 x i32> %66, <1 x i32> %67, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %74 = shufflevector <4 x i32> %73, <4 x i32> %69, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %75 = shufflevector <4 x i32> %74, <4 x i32> %71, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32> %75, ptr addrspace(8) %72, i32 %9, i32 0, i32 0)
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #2

declare <4 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v4i32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #3

declare void @llvm.amdgcn.wave.barrier() #4

declare void @llvm.amdgcn.s.barrier() #4

declare void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32>, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #5

attributes #0 = { mustprogress norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!2, !3}

!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!6 = !{null, !7, !7, !7, !9, !9}
!14 = !{!"amdgpu-synchronize-as", !"local"}
