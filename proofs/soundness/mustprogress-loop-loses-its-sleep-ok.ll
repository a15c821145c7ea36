; CLAIM: The nearest right rewrite beside mustprogress-loop-loses-its-sleep.
; ARGS: mustprogress-loop-loses-its-sleep-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  br label %l
l:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %l
}

