; https://github.com/llvm/llvm-project/pull/218377

; CLAIM: At agent scope too, or with 0 may not become a load.
; EXPECT: src_faulty=weakened

; CLAIM: It may stay an RMW, such as an add of 0.
; EXPECT: src_fixed=legal

target triple = "amdgcn-amd-amdhsa"

define i32 @src_faulty(ptr addrspace(1) %p) {
  %old = atomicrmw or ptr addrspace(1) %p, i32 0 syncscope("agent") monotonic
  ret i32 %old
}

define i32 @tgt_faulty(ptr addrspace(1) %p) {
  %old = load atomic i32, ptr addrspace(1) %p syncscope("agent") monotonic, align 4
  ret i32 %old
}

define i32 @src_fixed(ptr addrspace(1) %p) {
  %old = atomicrmw or ptr addrspace(1) %p, i32 0 syncscope("agent") monotonic
  ret i32 %old
}

define i32 @tgt_fixed(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 0 syncscope("agent") monotonic
  ret i32 %old
}
