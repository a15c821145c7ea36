; CLAIM: An inbounds step out of an alloca is poison, so a noundef result of it is undefined.
; EXPECT: unknown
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
%q = getelementptr inbounds i8, ptr addrspace(5) %p, i32 100
ret ptr addrspace(5) %q
}
