; CLAIM: The right neighbour of same-bpermute-other-processor.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define i32 @src(i32 %a, i32 %i) "target-cpu"="gfx900" "target-features"="+wavefrontsize64" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %i, i32 %a)
  ret i32 %r
}
define i32 @tgt(i32 %a, i32 %i) "target-cpu"="gfx900" "target-features"="+wavefrontsize64" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %i, i32 %a)
  ret i32 %r
}
