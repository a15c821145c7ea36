; CLAIM: wwm-through-slot
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8:9"
define i32 @src(i32 %v) convergent "target-cpu"="gfx1201"  {
entry:
  %a = alloca i32, addrspace(5)
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %v, i32 0)
  %t = add i32 %s, 0
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t, i32 273, i32 15, i32 15, i1 false)
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %d)
  ret i32 %r
}
define i32 @tgt(i32 %v) convergent "target-cpu"="gfx1201"  {
entry:
  %a = alloca i32, addrspace(5)
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %v, i32 0)
  store i32 %s, ptr addrspace(5) %a
  %t = load i32, ptr addrspace(5) %a
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t, i32 273, i32 15, i32 15, i1 false)
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %d)
  ret i32 %r
}

