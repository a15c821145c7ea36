target triple = "spirv32-unknown-unknown"

define i32 @f(ptr addrspace(4) %p)  {
  %o = atomicrmw sub ptr addrspace(4) %p, i32 -1 monotonic
  ret i32 %o
}

