; CLAIM: The nearest right neighbour of cpu-alloca-high-bits.
; ARGS: cpu-alloca-high-bits-ok.after.ll
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
declare void @g(ptr)
define i64 @f(ptr %p)  {
  %a = alloca i32
  %b = alloca i32
  call void @g(ptr %a)
  call void @g(ptr %b)
  %o = atomicrmw add ptr %p, i32 1 monotonic
  %i = ptrtoint ptr %a to i64
  %j = ptrtoint ptr %b to i64
  %r = xor i64 %i, %j
  ret i64 %r
}

