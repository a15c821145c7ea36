; CLAIM: A mustprogress loop that sleeps may go on for ever, so the target may not add willreturn.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"

define void @src(i1 %c) mustprogress "target-cpu"="gfx942"  {
e:
  br label %l
  l:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br i1 %c, label %l, label %x
  x:
  ret void
}
define void @tgt(i1 %c) mustprogress willreturn "target-cpu"="gfx942"  {
e:
  br label %l
  l:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br i1 %c, label %l, label %x
  x:
  ret void
}
