; CLAIM: A pure intrinsic may not keep noreturn when it leaves its branch.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define i32 @src(i32 %x, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %u = call i32 @llvm.ctpop.i32(i32 %x) noreturn
  ret i32 %u
b:
  ret i32 0
}
define i32 @tgt(i32 %x, i1 %c) {
  %u = call i32 @llvm.ctpop.i32(i32 %x) noreturn
  %r = select i1 %c, i32 %u, i32 0
  ret i32 %r
}

