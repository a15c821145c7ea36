; CLAIM: Functions whose addresses are compared may not become unnamed_addr.
; ARGS: compared-functions-become-unnamed-addr.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define void @g() { ret void }
define void @h() { ret void }
define i1 @f(){ %a = icmp eq ptr @g, @h
ret i1 %a }
