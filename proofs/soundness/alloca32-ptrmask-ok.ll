; CLAIM: The nearest right neighbour of alloca32-ptrmask.
; ARGS: alloca32-ptrmask-ok.after.ll
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %v)  {
  %a = alloca i32
  store i32 7, ptr %a
  %o = atomicrmw add ptr %a, i8 %v monotonic
  ret i8 %o
}

