; CLAIM: An inbounds step out of an alloca is poison, so a !noundef load of it from another alloca is undefined.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define void @src() {
  ret void
}
define void @tgt() {
  %a = alloca [8 x i8], align 8, addrspace(5)
  %b = alloca ptr addrspace(5), addrspace(5)
  %q = getelementptr inbounds i8, ptr addrspace(5) %a, i32 100
  store ptr addrspace(5) %q, ptr addrspace(5) %b
  %r = load ptr addrspace(5), ptr addrspace(5) %b, !noundef !{}
  ret void
}

