; CLAIM: Poison for a noundef argument is undefined behaviour, also in a lifetime marker.
; ARGS: noundef-poison-passed-to-lifetime-marker.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
define void @f(){
ret void }
