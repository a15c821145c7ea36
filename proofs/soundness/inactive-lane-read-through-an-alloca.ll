; CLAIM: A value loaded from an alloca is arbitrary in an inactive lane, even if a uniform one was stored.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define i32 @src(i32 inreg %x, i32 inreg %k) convergent {
  ret i32 %x
}
define i32 @tgt(i32 inreg %x, i32 inreg %k) convergent {
  %a = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %a
  %v = load i32, ptr addrspace(5) %a
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 5)
  ret i32 %r
}

