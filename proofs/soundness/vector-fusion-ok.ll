; CLAIM: A vector fma of splats is one of the results of a splat fmuladd.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr %p, float %x, float %y, float %z) {
  %s = call float @llvm.fmuladd.f32(float %x, float %y, float %z)
  %i = insertelement <2 x float> poison, float %s, i32 0
  %v = insertelement <2 x float> %i, float %s, i32 1
  %o = atomicrmw fadd ptr %p, <2 x float> %v monotonic
  ret void
}
define void @tgt(ptr %p, float %x, float %y, float %z) {
  %ix = insertelement <2 x float> poison, float %x, i32 0
  %vx = insertelement <2 x float> %ix, float %x, i32 1
  %iy = insertelement <2 x float> poison, float %y, i32 0
  %vy = insertelement <2 x float> %iy, float %y, i32 1
  %iz = insertelement <2 x float> poison, float %z, i32 0
  %vz = insertelement <2 x float> %iz, float %z, i32 1
  %v = call <2 x float> @llvm.fma.v2f32(<2 x float> %vx, <2 x float> %vy, <2 x float> %vz)
  %o = atomicrmw fadd ptr %p, <2 x float> %v monotonic
  ret void
}

