target triple = "amdgcn-amd-amdhsa"
@a = external addrspace(3) global i32, !absolute_symbol !{i32 8, i32 9}
define i64 @f(ptr %p)  {
  %o = atomicrmw add ptr %p, i32 1 monotonic
  %i = ptrtoint ptr addrspace(3) @a to i64
  ret i64 8
}

