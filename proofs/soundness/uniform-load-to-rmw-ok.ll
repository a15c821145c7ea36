; CLAIM: uniform-load-to-rmw-ok
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8:9"
define i32 @src(ptr addrspace(1) inreg %p) convergent "target-cpu"="gfx1201"  {
entry:
  %v = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  %u = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %v)
  %r = sub i32 %v, %u
  ret i32 %r
}
define i32 @tgt(ptr addrspace(1) inreg %p) convergent "target-cpu"="gfx1201"  {
entry:
  %v = load atomic i32, ptr addrspace(1) %p acquire, align 4
  %u = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %v)
  %r = sub i32 %v, %u
  ret i32 %r
}

