; CLAIM: A libcall with `acquire` stands for an acquire load.
; EXPECT: legal
target triple = "x86_64-linux-gnu"
define i32 @src(ptr %p) {
  %r = load atomic i32, ptr %p acquire, align 4
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %r = call i32 @__atomic_load_4(ptr %p, i32 2)
  ret i32 %r
}
declare i32 @__atomic_load_4(ptr, i32)
