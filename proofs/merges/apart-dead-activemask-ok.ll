; CLAIM: The nearest right neighbour of apart-dead-activemask.
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"

define  i32 @src(i32 %v, ptr addrspace(1) %p) "target-cpu"="sm_90"   {
entry:
  %c = icmp ult i32 %v, 16
  br i1 %c, label %t1, label %e1
t1:
  %g = getelementptr i32, ptr addrspace(1) %p, i32 %v
  store i32 1, ptr addrspace(1) %g, align 4
  br label %e1
e1:
  %m = call i32 @llvm.nvvm.activemask()
  ret i32 %m
}
define  i32 @tgt(i32 %v, ptr addrspace(1) %p) "target-cpu"="sm_90"   {
entry:
  %m0 = add i32 %v, 1
  %c = icmp ult i32 %v, 16
  br i1 %c, label %t1, label %e1
t1:
  %g = getelementptr i32, ptr addrspace(1) %p, i32 %v
  store i32 1, ptr addrspace(1) %g, align 4
  br label %e1
e1:
  %m = call i32 @llvm.nvvm.activemask()
  ret i32 %m
}
declare i32 @llvm.nvvm.activemask()
