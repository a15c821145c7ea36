; Output of opt 22's amdgpu-atomic-optimizer. Each name is a `Setting` of optimizer.py, which gives the input.
target triple = "amdgcn-amd-amdhsa"

define i32 @add.i32.divergent.used.dpp.gfx906.64(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx906" "target-features"="+wavefrontsize64" {
  %1 = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %2 = trunc i64 %1 to i32
  %3 = lshr i64 %1, 32
  %4 = trunc i64 %3 to i32
  %5 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %2, i32 0)
  %6 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %4, i32 %5)
  %7 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %v, i32 0)
  %8 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %7, i32 273, i32 15, i32 15, i1 false)
  %9 = add i32 %7, %8
  %10 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %9, i32 274, i32 15, i32 15, i1 false)
  %11 = add i32 %9, %10
  %12 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %11, i32 276, i32 15, i32 15, i1 false)
  %13 = add i32 %11, %12
  %14 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %13, i32 280, i32 15, i32 15, i1 false)
  %15 = add i32 %13, %14
  %16 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %15, i32 322, i32 10, i32 15, i1 false)
  %17 = add i32 %15, %16
  %18 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %17, i32 323, i32 12, i32 15, i1 false)
  %19 = add i32 %17, %18
  %20 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %19, i32 312, i32 15, i32 15, i1 false)
  %21 = call i32 @llvm.amdgcn.readlane.i32(i32 %19, i32 63)
  %22 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %21)
  %23 = icmp eq i32 %6, 0
  br i1 %23, label %24, label %26
24:
  %25 = atomicrmw add ptr addrspace(1) %p, i32 %22 syncscope("agent") monotonic, align 4
  br label %26
26:
  %27 = phi i32 [ poison, %0 ], [ %25, %24 ]
  %28 = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %27)
  %29 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %20)
  %30 = add i32 %28, %29
  ret i32 %30
}

define i32 @umax.i32.divergent.used.dpp.gfx1030.32(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1030" "target-features"="+wavefrontsize32" {
  %1 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %1, i32 0)
  %3 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %v, i32 0)
  %4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %3, i32 273, i32 15, i32 15, i1 false)
  %5 = icmp ugt i32 %3, %4
  %6 = select i1 %5, i32 %3, i32 %4
  %7 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %6, i32 274, i32 15, i32 15, i1 false)
  %8 = icmp ugt i32 %6, %7
  %9 = select i1 %8, i32 %6, i32 %7
  %10 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %9, i32 276, i32 15, i32 15, i1 false)
  %11 = icmp ugt i32 %9, %10
  %12 = select i1 %11, i32 %9, i32 %10
  %13 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %12, i32 280, i32 15, i32 15, i1 false)
  %14 = icmp ugt i32 %12, %13
  %15 = select i1 %14, i32 %12, i32 %13
  %16 = call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %15, i32 -1, i32 -1, i1 false, i1 false)
  %17 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %16, i32 228, i32 10, i32 15, i1 false)
  %18 = icmp ugt i32 %15, %17
  %19 = select i1 %18, i32 %15, i32 %17
  %20 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %19, i32 273, i32 15, i32 15, i1 false)
  %21 = call i32 @llvm.amdgcn.readlane.i32(i32 %19, i32 15)
  %22 = call i32 @llvm.amdgcn.writelane.i32(i32 %21, i32 16, i32 %20)
  %23 = call i32 @llvm.amdgcn.readlane.i32(i32 %19, i32 31)
  %24 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %23)
  %25 = icmp eq i32 %2, 0
  br i1 %25, label %26, label %28
26:
  %27 = atomicrmw umax ptr addrspace(1) %p, i32 %24 syncscope("agent") monotonic, align 4
  br label %28
28:
  %29 = phi i32 [ poison, %0 ], [ %27, %26 ]
  %30 = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %29)
  %31 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %22)
  %32 = icmp ugt i32 %30, %31
  %33 = select i1 %32, i32 %30, i32 %31
  ret i32 %33
}

define void @min.i64.divergent.unused.dpp.gfx1201.64(ptr addrspace(1) inreg %p, i64 %v) "target-cpu"="gfx1201" "target-features"="+wavefrontsize64" {
  %1 = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %2 = trunc i64 %1 to i32
  %3 = lshr i64 %1, 32
  %4 = trunc i64 %3 to i32
  %5 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %2, i32 0)
  %6 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %4, i32 %5)
  %7 = call i64 @llvm.amdgcn.set.inactive.i64(i64 %v, i64 9223372036854775807)
  %8 = call i64 @llvm.amdgcn.update.dpp.i64(i64 9223372036854775807, i64 %7, i32 353, i32 15, i32 15, i1 false)
  %9 = icmp slt i64 %7, %8
  %10 = select i1 %9, i64 %7, i64 %8
  %11 = call i64 @llvm.amdgcn.update.dpp.i64(i64 9223372036854775807, i64 %10, i32 354, i32 15, i32 15, i1 false)
  %12 = icmp slt i64 %10, %11
  %13 = select i1 %12, i64 %10, i64 %11
  %14 = call i64 @llvm.amdgcn.update.dpp.i64(i64 9223372036854775807, i64 %13, i32 356, i32 15, i32 15, i1 false)
  %15 = icmp slt i64 %13, %14
  %16 = select i1 %15, i64 %13, i64 %14
  %17 = call i64 @llvm.amdgcn.update.dpp.i64(i64 9223372036854775807, i64 %16, i32 360, i32 15, i32 15, i1 false)
  %18 = icmp slt i64 %16, %17
  %19 = select i1 %18, i64 %16, i64 %17
  %20 = call i64 @llvm.amdgcn.permlanex16.i64(i64 poison, i64 %19, i32 0, i32 0, i1 false, i1 false)
  %21 = icmp slt i64 %19, %20
  %22 = select i1 %21, i64 %19, i64 %20
  %23 = call i64 @llvm.amdgcn.permlane64.i64(i64 %22)
  %24 = icmp slt i64 %22, %23
  %25 = select i1 %24, i64 %22, i64 %23
  %26 = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %25)
  %27 = icmp eq i32 %6, 0
  br i1 %27, label %28, label %30
28:
  %29 = atomicrmw min ptr addrspace(1) %p, i64 %26 syncscope("agent") monotonic, align 8
  br label %30
30:
  ret void
}

define float @fadd.float.divergent.used.dpp.gfx1201.32(ptr addrspace(1) inreg %p, float %v) "target-cpu"="gfx1201" "target-features"="+wavefrontsize32" {
  %1 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %1, i32 0)
  %3 = call float @llvm.amdgcn.set.inactive.f32(float %v, float -0.000000e+00)
  %4 = call float @llvm.amdgcn.update.dpp.f32(float -0.000000e+00, float %3, i32 273, i32 15, i32 15, i1 false)
  %5 = fadd float %3, %4
  %6 = call float @llvm.amdgcn.update.dpp.f32(float -0.000000e+00, float %5, i32 274, i32 15, i32 15, i1 false)
  %7 = fadd float %5, %6
  %8 = call float @llvm.amdgcn.update.dpp.f32(float -0.000000e+00, float %7, i32 276, i32 15, i32 15, i1 false)
  %9 = fadd float %7, %8
  %10 = call float @llvm.amdgcn.update.dpp.f32(float -0.000000e+00, float %9, i32 280, i32 15, i32 15, i1 false)
  %11 = fadd float %9, %10
  %12 = call float @llvm.amdgcn.permlanex16.f32(float poison, float %11, i32 -1, i32 -1, i1 false, i1 false)
  %13 = call float @llvm.amdgcn.update.dpp.f32(float -0.000000e+00, float %12, i32 228, i32 10, i32 15, i1 false)
  %14 = fadd float %11, %13
  %15 = call float @llvm.amdgcn.update.dpp.f32(float -0.000000e+00, float %14, i32 273, i32 15, i32 15, i1 false)
  %16 = call float @llvm.amdgcn.readlane.f32(float %14, i32 15)
  %17 = call float @llvm.amdgcn.writelane.f32(float %16, i32 16, float %15)
  %18 = call float @llvm.amdgcn.readlane.f32(float %14, i32 31)
  %19 = call float @llvm.amdgcn.strict.wwm.f32(float %18)
  %20 = icmp eq i32 %2, 0
  br i1 %20, label %21, label %23
21:
  %22 = atomicrmw fadd ptr addrspace(1) %p, float %19 syncscope("agent") monotonic, align 4
  br label %23
23:
  %24 = phi float [ poison, %0 ], [ %22, %21 ]
  %25 = call float @llvm.amdgcn.readfirstlane.f32(float %24)
  %26 = call float @llvm.amdgcn.strict.wwm.f32(float %17)
  %27 = fadd float %25, %26
  %28 = select i1 %20, float %25, float %27
  ret float %28
}

define void @fmax.float.divergent.unused.dpp.gfx1030.32(ptr addrspace(1) inreg %p, float %v) "target-cpu"="gfx1030" "target-features"="+wavefrontsize32" {
  %1 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %1, i32 0)
  %3 = call float @llvm.amdgcn.set.inactive.f32(float %v, float 0x7FF8000000000000)
  %4 = call float @llvm.amdgcn.update.dpp.f32(float 0x7FF8000000000000, float %3, i32 353, i32 15, i32 15, i1 false)
  %5 = call float @llvm.maxnum.f32(float %3, float %4)
  %6 = call float @llvm.amdgcn.update.dpp.f32(float 0x7FF8000000000000, float %5, i32 354, i32 15, i32 15, i1 false)
  %7 = call float @llvm.maxnum.f32(float %5, float %6)
  %8 = call float @llvm.amdgcn.update.dpp.f32(float 0x7FF8000000000000, float %7, i32 356, i32 15, i32 15, i1 false)
  %9 = call float @llvm.maxnum.f32(float %7, float %8)
  %10 = call float @llvm.amdgcn.update.dpp.f32(float 0x7FF8000000000000, float %9, i32 360, i32 15, i32 15, i1 false)
  %11 = call float @llvm.maxnum.f32(float %9, float %10)
  %12 = call float @llvm.amdgcn.permlanex16.f32(float poison, float %11, i32 0, i32 0, i1 false, i1 false)
  %13 = call float @llvm.maxnum.f32(float %11, float %12)
  %14 = call float @llvm.amdgcn.strict.wwm.f32(float %13)
  %15 = icmp eq i32 %2, 0
  br i1 %15, label %16, label %18
16:
  %17 = atomicrmw fmax ptr addrspace(1) %p, float %14 syncscope("agent") monotonic, align 4
  br label %18
18:
  ret void
}

define i32 @sub.i32.divergent.used.iterative.gfx1030.32(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1030" "target-features"="+wavefrontsize32" {
  %1 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %1, i32 0)
  %3 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  br label %ComputeLoop
4:
  %5 = atomicrmw sub ptr addrspace(1) %p, i32 %13 syncscope("agent") monotonic, align 4
  br label %6
6:
  %7 = phi i32 [ poison, %ComputeEnd ], [ %5, %4 ]
  %8 = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %7)
  %9 = sub i32 %8, %12
  ret i32 %9
ComputeLoop:
  %Accumulator = phi i32 [ 0, %0 ], [ %13, %ComputeLoop ]
  %OldValuePhi = phi i32 [ poison, %0 ], [ %12, %ComputeLoop ]
  %ActiveBits = phi i32 [ %3, %0 ], [ %16, %ComputeLoop ]
  %10 = call i32 @llvm.cttz.i32(i32 %ActiveBits, i1 true)
  %11 = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 %10)
  %12 = call i32 @llvm.amdgcn.writelane.i32(i32 %Accumulator, i32 %10, i32 %OldValuePhi)
  %13 = add i32 %Accumulator, %11
  %14 = shl i32 1, %10
  %15 = xor i32 %14, -1
  %16 = and i32 %ActiveBits, %15
  %17 = icmp eq i32 %16, 0
  br i1 %17, label %ComputeEnd, label %ComputeLoop
ComputeEnd:
  %18 = icmp eq i32 %2, 0
  br i1 %18, label %4, label %6
}

define void @fmin.double.divergent.unused.iterative.gfx1201.32(ptr addrspace(1) inreg %p, double %v) "target-cpu"="gfx1201" "target-features"="+wavefrontsize32" {
  %1 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %1, i32 0)
  %3 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  br label %ComputeLoop
4:
  %5 = atomicrmw fmin ptr addrspace(1) %p, double %9 syncscope("agent") monotonic, align 8
  br label %6
6:
  ret void
ComputeLoop:
  %Accumulator = phi double [ 0x7FF8000000000000, %0 ], [ %9, %ComputeLoop ]
  %ActiveBits = phi i32 [ %3, %0 ], [ %12, %ComputeLoop ]
  %7 = call i32 @llvm.cttz.i32(i32 %ActiveBits, i1 true)
  %8 = call double @llvm.amdgcn.readlane.f64(double %v, i32 %7)
  %9 = call double @llvm.minnum.f64(double %Accumulator, double %8)
  %10 = shl i32 1, %7
  %11 = xor i32 %10, -1
  %12 = and i32 %ActiveBits, %11
  %13 = icmp eq i32 %12, 0
  br i1 %13, label %ComputeEnd, label %ComputeLoop
ComputeEnd:
  %14 = icmp eq i32 %2, 0
  br i1 %14, label %4, label %6
}

define i64 @xor.i64.uniform.used.dpp.gfx906.64(ptr addrspace(1) inreg %p, i64 inreg %v) "target-cpu"="gfx906" "target-features"="+wavefrontsize64" {
  %1 = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %2 = trunc i64 %1 to i32
  %3 = lshr i64 %1, 32
  %4 = trunc i64 %3 to i32
  %5 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %2, i32 0)
  %6 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %4, i32 %5)
  %7 = call i64 @llvm.ctpop.i64(i64 %1)
  %8 = and i64 %7, 1
  %9 = mul i64 %v, %8
  %10 = icmp eq i32 %6, 0
  br i1 %10, label %11, label %13
11:
  %12 = atomicrmw xor ptr addrspace(1) %p, i64 %9 syncscope("agent") monotonic, align 8
  br label %13
13:
  %14 = phi i64 [ poison, %0 ], [ %12, %11 ]
  %15 = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %14)
  %16 = zext i32 %6 to i64
  %17 = and i64 %16, 1
  %18 = mul i64 %v, %17
  %19 = xor i64 %15, %18
  ret i64 %19
}

define float @fsub.float.uniform.used.iterative.gfx1201.32(ptr addrspace(1) inreg %p, float inreg %v) "target-cpu"="gfx1201" "target-features"="+wavefrontsize32" {
  %1 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %1, i32 0)
  %3 = call i32 @llvm.ctpop.i32(i32 %1)
  %4 = uitofp i32 %3 to float
  %5 = fmul float %v, %4
  %6 = icmp eq i32 %2, 0
  br i1 %6, label %7, label %9
7:
  %8 = atomicrmw fsub ptr addrspace(1) %p, float %5 syncscope("agent") monotonic, align 4
  br label %9
9:
  %10 = phi float [ poison, %0 ], [ %8, %7 ]
  %11 = call float @llvm.amdgcn.readfirstlane.f32(float %10)
  %12 = uitofp i32 %2 to float
  %13 = fmul float %v, %12
  %14 = fsub float %11, %13
  %15 = select i1 %6, float %11, float %14
  ret float %15
}

define i32 @and.i32.uniform.used.dpp.gfx1030.64(ptr addrspace(1) inreg %p, i32 inreg %v) "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  %1 = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %2 = trunc i64 %1 to i32
  %3 = lshr i64 %1, 32
  %4 = trunc i64 %3 to i32
  %5 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %2, i32 0)
  %6 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %4, i32 %5)
  %7 = icmp eq i32 %6, 0
  br i1 %7, label %8, label %10
8:
  %9 = atomicrmw and ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic, align 4
  br label %10
10:
  %11 = phi i32 [ poison, %0 ], [ %9, %8 ]
  %12 = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %11)
  %13 = select i1 %7, i32 -1, i32 %v
  %14 = and i32 %12, %13
  ret i32 %14
}
