; CLAIM: The nearest right rewrite to step-out-of-an-alloca-loaded-as-noundef.ll stays legal.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @src() {
  ret void
}
define void @tgt() {
  %a = alloca [8 x i8], align 8, addrspace(5)
  %b = alloca ptr addrspace(5), addrspace(5)
  %q = getelementptr inbounds i8, ptr addrspace(5) %a, i32 8
  store ptr addrspace(5) %q, ptr addrspace(5) %b
  %r = load ptr addrspace(5), ptr addrspace(5) %b, !noundef !{}
  ret void
}

