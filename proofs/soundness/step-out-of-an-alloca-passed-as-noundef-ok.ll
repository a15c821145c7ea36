; CLAIM: The nearest right rewrite to step-out-of-an-alloca-passed-as-noundef.ll stays legal.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @src() {
  ret void
}
define void @tgt() {
  %a = alloca [8 x i8], align 8, addrspace(5)
  %q = getelementptr inbounds i8, ptr addrspace(5) %a, i32 4
  call void @f(ptr addrspace(5) noundef %q)
  ret void
}
define internal void @f(ptr addrspace(5) %p) {
ret void
}
