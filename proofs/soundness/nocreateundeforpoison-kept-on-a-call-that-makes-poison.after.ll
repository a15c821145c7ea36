target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p3:32:32-p4:64:64-p5:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-A5-G1"
define i32 @f(i32 %x) {
%a = call i32 @llvm.ctlz.i32(i32 %x, i1 true) nocreateundeforpoison
%z = icmp eq i32 %x, 0
%r = select i1 %z, i32 32, i32 %a
ret i32 %r
}

