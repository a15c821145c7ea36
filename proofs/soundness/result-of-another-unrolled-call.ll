; CLAIM: Two copies of one call in an unrolled loop give pointers of different objects.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define ptr @src() {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%n, %l]
  %v = call ptr @get()
  %n = add i64 %i, 1
  %c = icmp ult i64 %n, 2
  br i1 %c, label %l, label %o
o:
  ret ptr %v
}

define ptr @tgt() {
  %v1 = call ptr @get()
  %v2 = call ptr @get()
  %c = icmp eq ptr %v1, %v2
  %s = select i1 %c, ptr %v1, ptr %v2
  ret ptr %s
}

declare void @use(ptr)
declare void @f()
declare noundef ptr @get()
declare i32 @rd(ptr) nounwind willreturn memory(argmem: read)
declare i32 @ra() nounwind willreturn memory(read)
declare i32 @pure(i32) nounwind willreturn memory(none)

