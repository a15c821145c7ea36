; CLAIM: An or with 0 becomes a fence and a load.
; ARGS: --passes atomic-expand
; EXPECT: weakened

target triple = "x86_64-unknown-linux-gnu"

define i32 @or_zero(ptr %p) {
  %old = atomicrmw or ptr %p, i32 0 monotonic
  ret i32 %old
}
