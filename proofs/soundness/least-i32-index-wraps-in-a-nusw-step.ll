; CLAIM: The least value of a narrow index, times the type's size, may wrap, which makes a nusw or inbounds step poison.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-n32:64-S32-A5-G1"
define ptr addrspace(1) @src(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %x, i32 %y, i1 %c) {
entry:
  %e = sext i32 %x to i64
  %m = mul i64 %e, 4294967297
  %g = getelementptr nusw i8, ptr addrspace(1) %p, i64 %m
  ret ptr addrspace(1) %g
}
define ptr addrspace(1) @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %x, i32 %y, i1 %c) {
entry:
  %g = getelementptr nusw [4294967297 x i8], ptr addrspace(1) %p, i32 %x
  ret ptr addrspace(1) %g
}

