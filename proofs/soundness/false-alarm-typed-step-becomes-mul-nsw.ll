; CLAIM: A typed nusw step may become a mul nsw and a step of bytes, also at the least index.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-n32:64-S32-A5-G1"
define ptr addrspace(3) @src(ptr addrspace(3) %p, i8 %i, i1 %c) {
entry:
  %g = getelementptr nusw [16777217 x i8], ptr addrspace(3) %p, i8 %i
  ret ptr addrspace(3) %g
}
define ptr addrspace(3) @tgt(ptr addrspace(3) %p, i8 %i, i1 %c) {
entry:
  %e = sext i8 %i to i32
  %m = mul nsw i32 %e, 16777217
  %g = getelementptr nusw i8, ptr addrspace(3) %p, i32 %m
  ret ptr addrspace(3) %g
}

