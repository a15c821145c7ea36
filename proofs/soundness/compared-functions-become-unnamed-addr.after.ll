target triple = "x86_64-unknown-linux-gnu"
define void @g() unnamed_addr { ret void }
define void @h() unnamed_addr { ret void }
define i1 @f(){ %a = icmp eq ptr @g, @h
ret i1 %a }
