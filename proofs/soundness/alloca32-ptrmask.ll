; CLAIM: Masking the low bits of an aligned alloca changes nothing on a 32-bit CPU.
; ARGS: alloca32-ptrmask.after.ll
; EXPECT: legal
target triple = "armv7-unknown-linux-gnueabihf"

define i8 @f(i8 %v)  {
  %a = alloca i32
  store i32 7, ptr %a
  %o = atomicrmw add ptr %a, i8 %v monotonic
  ret i8 %o
}

