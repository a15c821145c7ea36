; CLAIM: A mustprogress loop may not lose its only side effect, an s.sleep.
; ARGS: mustprogress-loop-loses-its-sleep.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @f() mustprogress {
  br label %l
l:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %l
}

