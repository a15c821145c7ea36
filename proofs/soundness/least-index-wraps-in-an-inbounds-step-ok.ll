; CLAIM: A mul nsw and a step of bytes may become one typed step.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-n32:64-S32-A5-G1"
define i8 @src(ptr addrspace(3) %p, i2 %i) {
entry:
  %e = sext i2 %i to i32
  %m = mul nsw i32 %e, 2147483646
  %g = getelementptr inbounds i8, ptr addrspace(3) %p, i32 %m
  %r = load i8, ptr addrspace(3) %g
  ret i8 %r
}
define i8 @tgt(ptr addrspace(3) %p, i2 %i) {
entry:
  %g = getelementptr inbounds [2147483646 x i8], ptr addrspace(3) %p, i2 %i
  %r = load i8, ptr addrspace(3) %g
  ret i8 %r
}

