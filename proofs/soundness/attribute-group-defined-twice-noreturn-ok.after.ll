target triple = "x86_64-unknown-linux-gnu"
declare void @g()
define void @f() { call void @g() #0
ret void }
attributes #0 = { noreturn }
attributes #0 = { cold }
