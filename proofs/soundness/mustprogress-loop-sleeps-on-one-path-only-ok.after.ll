target triple = "amdgcn-amd-amdhsa"
define void @f(i1 %c) mustprogress { br label %l
l: call void @llvm.amdgcn.s.sleep(i32 1)
br i1 %c, label %a, label %b
a: call void @llvm.amdgcn.s.sleep(i32 1)
br label %b
b: br label %l }
