; CLAIM: A published alloca may lose its lifetime.end.
; EXPECT: legal
target triple = "x86_64-unknown-linux-gnu"
define void @src() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 7, ptr %a
  store atomic ptr %a, ptr @g release, align 8
  br label %l
l:
  %v = load atomic i32, ptr @d acquire, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %l, label %e
e:
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 7, ptr %a
  store atomic ptr %a, ptr @g release, align 8
  br label %l
l:
  %v = load atomic i32, ptr @d acquire, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %l, label %e
e:
  ret void
}
@g = global ptr null
@d = global i32 0
