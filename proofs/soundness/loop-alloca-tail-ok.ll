; CLAIM: The nearest right rewrite to loop-alloca-tail.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
declare void @use(ptr)
declare void @g()

define void @src(i32 %n) {
e:
  br label %l
l:
  %i=phi i32 [0,%e],[%j,%l]
  %a=alloca i32
  store i32 1, ptr %a
  call void @g()
  call void @g()
  %j=add i32 %i,1
  %c=icmp eq i32 %j,%n
  br i1 %c,label %x,label %l
x:
  ret void
}
define void @tgt(i32 %n) {
e:
  br label %l
l:
  %i=phi i32 [0,%e],[%j,%l]
  %a=alloca i32
  store i32 1, ptr %a
  tail call void @g()
  call void @g()
  %j=add i32 %i,1
  %c=icmp eq i32 %j,%n
  br i1 %c,label %x,label %l
x:
  ret void
}
