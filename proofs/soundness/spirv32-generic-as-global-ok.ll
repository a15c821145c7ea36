; CLAIM: The nearest right neighbour of spirv32-generic-as-global.
; ARGS: spirv32-generic-as-global-ok.after.ll
; EXPECT: legal
target triple = "spirv32-unknown-unknown"

define i32 @f(ptr addrspace(4) %p)  {
  %o = atomicrmw add ptr addrspace(4) %p, i32 1 monotonic
  ret i32 %o
}

