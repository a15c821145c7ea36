; CLAIM: An inbounds step out of an alloca is poison, so passing it as noundef is undefined, even if the alloca is promoted.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define i32 @src(i32 %x) {
  ret i32 %x
}
define i32 @tgt(i32 %x) {
  %a = alloca [8 x i8], align 8, addrspace(5)
  %q = getelementptr inbounds i8, ptr addrspace(5) %a, i32 100
  call void @f(ptr addrspace(5) noundef %q)
  ret i32 %x
}
define internal void @f(ptr addrspace(5) %p) {
ret void
}
