; CLAIM: The nearest right rewrite to ptr32-alloca-stores.
; EXPECT: legal
target triple = "armv7-unknown-linux-gnueabihf"
declare void @use(ptr)
declare void @g()

define void @src() {
  %a=alloca i64, align 8
  %h=getelementptr i8, ptr %a, i32 4
  store i32 0, ptr %a
  store i32 1, ptr %h
  call void @use(ptr %a)
  ret void
}
define void @tgt() {
  %a=alloca i64, align 8
  %h=getelementptr i8, ptr %a, i32 4
  store i32 1, ptr %h
  store i32 0, ptr %a
  call void @use(ptr %a)
  ret void
}
