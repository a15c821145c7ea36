; CLAIM: The second iteration's RMW is on the first one's alloca, which the target has ended: the source returns 1, the target is undefined.
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"

define i32 @src(ptr %p) {
e:
  br label %l
l:
  %i=phi i32 [0,%e],[%j,%l]
  %o=phi ptr [%p,%e],[%a,%l]
  %a=alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 1, ptr %a
  %r=atomicrmw add ptr %o, i32 1 monotonic
  %j=add i32 %i,1
  %c=icmp eq i32 %j,2
  br i1 %c,label %x,label %l
x:
  ret i32 %r
}
define i32 @tgt(ptr %p) {
e:
  br label %l
l:
  %i=phi i32 [0,%e],[%j,%l]
  %o=phi ptr [%p,%e],[%a,%l]
  %a=alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 1, ptr %a
  %r=atomicrmw add ptr %o, i32 1 monotonic
  call void @llvm.lifetime.end.p0(ptr %a)
  %j=add i32 %i,1
  %c=icmp eq i32 %j,2
  br i1 %c,label %x,label %l
x:
  ret i32 %r
}
