target triple = "amdgcn-amd-amdhsa"
@t = constant ptr addrspacecast (ptr addrspace(5) inttoptr (i32 16 to ptr addrspace(5)) to ptr)
define void @f(ptr %p)  {
  %x = load ptr, ptr @t
  store i32 0, ptr %x
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

