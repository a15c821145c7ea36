; CLAIM: The nearest right rewrite to step-out-of-an-alloca-returned-as-noundef.ll stays legal.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @src() {
  ret void
}
define void @tgt() {
  %a = alloca [8 x i8], align 8, addrspace(5)
  %r = call noundef ptr addrspace(5) @f(ptr addrspace(5) %a)
  ret void
}
define internal ptr addrspace(5) @f(ptr addrspace(5) %p) {
%q = getelementptr inbounds i8, ptr addrspace(5) %p, i32 4
ret ptr addrspace(5) %q
}
