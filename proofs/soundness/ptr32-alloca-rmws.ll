; CLAIM: On i386 with i = 0 the source returns 0 and the target 7.
; EXPECT: illegal
target triple = "i386-unknown-linux-gnu"

define i32 @src(i32 %i) {
  %a=alloca [4 x i32], align 4
  store i32 0, ptr %a
  %h=getelementptr i32, ptr %a, i32 %i
  %x=atomicrmw add ptr %a, i32 1 monotonic
  %y=atomicrmw xchg ptr %h, i32 7 monotonic
  ret i32 %x
}
define i32 @tgt(i32 %i) {
  %a=alloca [4 x i32], align 4
  store i32 0, ptr %a
  %h=getelementptr i32, ptr %a, i32 %i
  %y=atomicrmw xchg ptr %h, i32 7 monotonic
  %x=atomicrmw add ptr %a, i32 1 monotonic
  ret i32 %x
}
