; CLAIM: An inbounds index that does not fit the index type gives poison, even with a stride of zero.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define i32 @src(i32 %x) {
  ret i32 %x
}
define i32 @tgt(i32 %x) {
  %a = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %a
  %q = getelementptr inbounds [0 x i8], ptr addrspace(5) %a, i64 4294967296
  %r = load i32, ptr addrspace(5) %q
  ret i32 %r
}

