; CLAIM: A caller's nofree does not cover that of a call site.
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"

define void @src() nofree {
  %p = call ptr @malloc(i64 4)
  call void @h(ptr %p)
  ret void
}

define void @tgt() nofree {
  %p = call ptr @malloc(i64 4)
  call void @h(ptr %p) nofree
  ret void
}

declare ptr @malloc(i64)
declare void @free(ptr)
define internal void @h(ptr %p) {
  call void @free(ptr %p)
  ret void
}

