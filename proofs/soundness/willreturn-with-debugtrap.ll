; CLAIM: A debugger may end the program at `debugtrap`, so a target may not add `willreturn`.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @src() {
  call void @llvm.debugtrap()
  ret void
}
define void @tgt() willreturn {
  call void @llvm.debugtrap()
  ret void
}
