; CLAIM: The nearest right rewrite is legal.
; ARGS: noundef-poison-passed-to-lifetime-marker-ok.after.ll
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
define void @f(){
ret void }
