; CLAIM: The nearest right rewrite is legal.
; ARGS: mustprogress-loop-sleeps-on-one-path-only-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f(i1 %c) mustprogress { br label %l
l:
br i1 %c, label %a, label %b
a: call void @llvm.amdgcn.s.sleep(i32 1)
br label %b
b: br label %l }
