; CLAIM: The nearest right neighbour of initializer-address-space.
; ARGS: initializer-address-space-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
@t = constant ptr addrspacecast (ptr addrspace(3) inttoptr (i32 16 to ptr addrspace(3)) to ptr)
define void @f(ptr %p)  {
  %x = load ptr, ptr @t
  store i32 0, ptr %x
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

