; CLAIM: The last definition of an attribute group replaces the first, so only the target flushes.
; ARGS: attribute-group-defined-twice.after.ll
; EXPECT: illegal
target triple = "x86_64-unknown-linux-gnu"
define float @f(float %a) #0 { %b = fadd float %a, %a
ret float %b }
attributes #0 = { "denormal-fp-math"="preserve-sign" }
attributes #0 = { nounwind }
