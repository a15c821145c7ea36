; CLAIM: A load may not keep !invariant.group when its pointer is replaced by an equal one.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define i32 @src(ptr %p, i64 %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  %c = icmp eq i64 %i, 0
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p, !invariant.group !0
  call void @g()
  %y = load i32, ptr %q, !invariant.group !0
  ret i32 %y
b:
  ret i32 0
}
define i32 @tgt(ptr %p, i64 %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  %c = icmp eq i64 %i, 0
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p, !invariant.group !0
  call void @g()
  %y = load i32, ptr %p, !invariant.group !0
  ret i32 %y
b:
  ret i32 0
}
!0 = !{}
declare void @g()
