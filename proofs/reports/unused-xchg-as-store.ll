; https://github.com/llvm/llvm-project/issues/60418

; CLAIM: An exchange reads even if its result is unused. A store does not, so the acquire fence has nothing to act on.
; EXPECT: src=weakened

; CLAIM: InstCombine now keeps the exchange.
; ARGS: --passes instcombine --no-identity
; EXPECT: src=legal

define void @src(ptr %p) {
  fence release
  %old = atomicrmw xchg ptr %p, i32 0 monotonic
  fence acquire
  ret void
}

define void @tgt(ptr %p) {
  fence release
  store atomic i32 0, ptr %p monotonic, align 4
  fence acquire
  ret void
}
