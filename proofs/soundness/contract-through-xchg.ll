; CLAIM: A product that comes back through an atomicrmw may be fused.
; EXPECT: unknown
target triple = "x86_64-unknown-linux-gnu"

define float @src(float %a, float %b, float %c) {
  %s = alloca float
  %m = fmul  float %a, %b
  store float %m, ptr %s
  %l = atomicrmw xchg ptr %s, float 0.0 monotonic
  %r = fadd  float %l, %c
  ret float %r
}
define float @tgt(float %a, float %b, float %c) {
  %s = alloca float
  %m = fmul contract float %a, %b
  store float %m, ptr %s
  %l = atomicrmw xchg ptr %s, float 0.0 monotonic
  %r = fadd contract float %l, %c
  ret float %r
}
