; CLAIM: The nearest right neighbour of personality-changed.
; ARGS: personality-changed-ok.after.ll
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
declare void @g()
declare i32 @__gxx_personality_v0(...)
declare i32 @__gcc_personality_v0(...)
define void @f(ptr %p) personality ptr @__gxx_personality_v0 {
  invoke void @g() to label %ok unwind label %bad
  ok:
  ret void
  bad:
  %l = landingpad {ptr,i32} catch ptr null
  %o = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

