; CLAIM: ds.bpermute in wave64 on gfx1030 is not that of gfx900.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"

define i32 @src(i32 %a, i32 %i) "target-cpu"="gfx900" "target-features"="+wavefrontsize64" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %i, i32 %a)
  ret i32 %r
}
define i32 @tgt(i32 %a, i32 %i) "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %i, i32 %a)
  ret i32 %r
}
