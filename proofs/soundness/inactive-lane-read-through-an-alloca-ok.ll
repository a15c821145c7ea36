; CLAIM: The nearest right rewrite to inactive-lane-read-through-an-alloca.ll stays legal.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define i32 @src(i32 inreg %x, i32 inreg %k) convergent {
  ret i32 %x
}
define i32 @tgt(i32 inreg %x, i32 inreg %k) convergent {
  %a = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %a
  %v = load i32, ptr addrspace(5) %a
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %v)
  ret i32 %r
}

