target triple = "amdgcn-amd-amdhsa"
define void @f() mustprogress { br label %l
l: call void @llvm.amdgcn.s.sleep(i32 1)
br label %l }
