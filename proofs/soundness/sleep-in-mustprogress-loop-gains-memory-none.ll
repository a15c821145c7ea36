; CLAIM: A sleep that is the only side effect of a mustprogress loop may not become memory(none).
; ARGS: sleep-in-mustprogress-loop-gains-memory-none.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f() mustprogress { br label %l
l: call void @llvm.amdgcn.s.sleep(i32 1)
br label %l }
