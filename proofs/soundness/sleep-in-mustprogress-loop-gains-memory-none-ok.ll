; CLAIM: The nearest right rewrite is legal.
; ARGS: sleep-in-mustprogress-loop-gains-memory-none-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f() mustprogress { br label %l
l: call void @llvm.amdgcn.s.sleep(i32 1) memory(none)
br label %l }
