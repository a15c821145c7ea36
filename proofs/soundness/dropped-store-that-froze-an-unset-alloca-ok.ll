; CLAIM: A write-back without freeze may go.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"

define void @src() {
  %p = alloca i32
  %v = load i32, ptr %p
  %z = freeze i32 %v
  store i32 %v, ptr %p
  call void @use(ptr %p)
  ret void
}

define void @tgt() {
  %p = alloca i32
  call void @use(ptr %p)
  ret void
}

declare void @use(ptr)
declare void @f()
declare noundef ptr @get()
declare i32 @rd(ptr) nounwind willreturn memory(argmem: read)
declare i32 @ra() nounwind willreturn memory(read)
declare i32 @pure(i32) nounwind willreturn memory(none)

