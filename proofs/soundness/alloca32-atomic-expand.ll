; CLAIM: AtomicExpand's own output for an i8 RMW on an alloca on riscv32 is right.
; ARGS: alloca32-atomic-expand.after.ll
; EXPECT: unknown
target triple = "riscv32-unknown-linux-gnu"

define i8 @f(i8 %v)  {
  %a = alloca i32
  store i32 7, ptr %a
  %o = atomicrmw add ptr %a, i8 %v monotonic
  ret i8 %o
}

