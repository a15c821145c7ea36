; CLAIM: The nearest right neighbour of alloca32-atomic-expand.
; ARGS: alloca32-atomic-expand-ok.after.ll
; EXPECT: legal
target triple = "riscv32-unknown-linux-gnu"

define i8 @f(ptr %a, i8 %v)  {
  %o = atomicrmw add ptr %a, i8 %v monotonic
  ret i8 %o
}

