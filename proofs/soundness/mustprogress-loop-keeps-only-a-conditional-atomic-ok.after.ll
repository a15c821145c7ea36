target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p, i1 %c) mustprogress { br label %l
l: call void @llvm.amdgcn.s.sleep(i32 1)
br i1 %c, label %a, label %b
a: store atomic i32 0, ptr %p monotonic, align 4
br label %b
b: br label %l }
