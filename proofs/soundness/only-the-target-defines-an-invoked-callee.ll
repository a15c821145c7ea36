; CLAIM: An invoke is changed if only the target defines its callee.
; ARGS: only-the-target-defines-an-invoked-callee.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define void @f() personality ptr @pers {
  invoke void @g() to label %a unwind label %b
a: ret void
b: %l = landingpad {ptr,i32} cleanup
  ret void
}
declare i32 @pers(...)
declare void @g()
