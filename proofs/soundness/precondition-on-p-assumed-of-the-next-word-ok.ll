; CLAIM: mem('p') is assumed of the word at p.
; ARGS: --assume "mem('p') == 0"
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define i32 @src(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = atomicrmw or ptr addrspace(1) %p, i32 0 monotonic
  %r = atomicrmw or ptr addrspace(1) %q, i32 0 monotonic
  ret i32 %a
}
define i32 @tgt(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = atomicrmw or ptr addrspace(1) %p, i32 0 monotonic
  %r = atomicrmw or ptr addrspace(1) %q, i32 0 monotonic
  ret i32 0
}

