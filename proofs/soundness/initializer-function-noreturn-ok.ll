; CLAIM: The nearest right neighbour of initializer-function-noreturn.
; ARGS: initializer-function-noreturn-ok.after.ll
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
@t = constant ptr @h
declare void @h()
define void @f(ptr %p)  {
  %x = load ptr, ptr @t
  call void %x()
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

