; CLAIM: With u == 7 the source leaves its mask loop after one round, and never divides by zero. With two lanes voting it then returns 1, and the target 2.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"

define i32 @src(i1 %c, i32 inreg %u) #0 {
entry:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %b4 = trunc i32 %b to i3
  %z = icmp eq i3 %b4, 0
  %go = icmp ne i32 %u, 7
  br i1 %z, label %n, label %l
l:
  %m = phi i3 [%b4, %entry], [%m2, %l]
  %ok = phi i1 [true, %entry], [%go, %l]
  %s = phi i32 [0, %entry], [%s2, %l]
  %dd = zext i1 %ok to i32
  %qq = udiv i32 1, %dd
  %s2 = add i32 %s, 1
  %t = call i3 @llvm.cttz.i3(i3 %m, i1 true)
  %bit = shl i3 1, %t
  %nb = xor i3 %bit, -1
  %m2 = and i3 %m, %nb
  %more = icmp ne i3 %m2, 0
  %again = and i1 %more, %go
  br i1 %again, label %l, label %e
e:
  ret i32 %s2
n:
  ret i32 0
}

define i32 @tgt(i1 %c, i32 inreg %u) #0 {
entry:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %b4 = trunc i32 %b to i3
  %z = icmp eq i3 %b4, 0
  %go = icmp ne i32 %u, 7
  br i1 %z, label %n, label %l
l:
  %m = phi i3 [%b4, %entry], [%m2, %l]
  %ok = phi i1 [true, %entry], [%go, %l]
  %s = phi i32 [0, %entry], [%s2, %l]
  %s2 = add i32 %s, 1
  %t = call i3 @llvm.cttz.i3(i3 %m, i1 true)
  %bit = shl i3 1, %t
  %nb = xor i3 %bit, -1
  %m2 = and i3 %m, %nb
  %more = icmp ne i3 %m2, 0
  %again = and i1 %more, true
  br i1 %again, label %l, label %e
e:
  ret i32 %s2
n:
  ret i32 0
}

declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i3 @llvm.cttz.i3(i3, i1)
attributes #0 = { "target-cpu"="gfx1100" }
