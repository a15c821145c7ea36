; CLAIM: With n = 2, @use keeps the pointer and the second @g reads it: defined in the source, undefined under `tail`.
; EXPECT: unsupported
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
  call void @use(ptr %a)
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
  call void @use(ptr %a)
  %j=add i32 %i,1
  %c=icmp eq i32 %j,%n
  br i1 %c,label %x,label %l
x:
  ret void
}
