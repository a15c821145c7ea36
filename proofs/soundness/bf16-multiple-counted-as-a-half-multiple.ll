; CLAIM: Four times a bf16 constant does not stand for two copies, whatever those bits mean as a half.
; ARGS: --allow reassoc
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %k) {
  %h = mul i32 %k, 506952113
  %rare = icmp eq i32 %h, 1732584193
  br i1 %rare, label %t, label %e
t:
  %a = atomicrmw fadd ptr addrspace(1) %p, half 0xH7B00 monotonic
  %b = atomicrmw fadd ptr addrspace(1) %p, half 0xH7B00 monotonic
  %c = atomicrmw fadd ptr addrspace(1) %q, bfloat 0xR7B00 monotonic
  %d = atomicrmw fadd ptr addrspace(1) %q, bfloat 0xR7B00 monotonic
  br label %e
e:
  ret void
}
define void @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %k) {
  %h = mul i32 %k, 506952113
  %rare = icmp eq i32 %h, 1732584193
  br i1 %rare, label %t, label %e
t:
  %a = atomicrmw fadd ptr addrspace(1) %p, half 0xH7C00 monotonic
  %c = atomicrmw fadd ptr addrspace(1) %q, bfloat 0xR7C00 monotonic
  br label %e
e:
  ret void
}

