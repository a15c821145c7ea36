; CLAIM: The initializer points into private memory and not shared memory.
; ARGS: initializer-address-space.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
@t = constant ptr addrspacecast (ptr addrspace(3) inttoptr (i32 16 to ptr addrspace(3)) to ptr)
define void @f(ptr %p)  {
  %x = load ptr, ptr @t
  store i32 0, ptr %x
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

