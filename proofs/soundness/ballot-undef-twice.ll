; CLAIM: ballot-undef-twice
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8:9"
define i32 @src() convergent "target-cpu"="gfx1201"  {
entry:
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 undef)
  %r = xor i32 %a, %a
  ret i32 %r
}
define i32 @tgt() convergent "target-cpu"="gfx1201"  {
entry:
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 undef)
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 undef)
  %r = xor i32 %a, %b
  ret i32 %r
}

