; CLAIM: The last definition of an attribute group replaces the first, so only the target has noreturn.
; ARGS: attribute-group-defined-twice-noreturn.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
declare void @g()
define void @f() { call void @g() #0
ret void }
attributes #0 = { noreturn }
attributes #0 = { cold }
