; CLAIM: A target may not write through a pointer that it has cast from the constant address space.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8:9"
define void @src(ptr addrspace(1) %p) convergent "target-cpu"="gfx1201"  {
entry:
  %q = addrspacecast ptr addrspace(1) %p to ptr
  store i32 1, ptr %q
  ret void
}
define void @tgt(ptr addrspace(1) %p) convergent "target-cpu"="gfx1201"  {
entry:
  %c = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %q = addrspacecast ptr addrspace(4) %c to ptr
  store i32 1, ptr %q
  ret void
}

