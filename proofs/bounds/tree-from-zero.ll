; CLAIM: From +0 the target sums in another tree.
; ARGS: --assume "mem == 0"
; EXPECT: illegal
define float @src(ptr %p, float %a, float %b, float %c, float %d) {
  %ra = atomicrmw fadd ptr %p, float %a monotonic
  %rb = atomicrmw fadd ptr %p, float %b monotonic
  %rc = atomicrmw fadd ptr %p, float %c monotonic
  %rd = atomicrmw fadd ptr %p, float %d monotonic
  ret float %rd
}
define float @tgt(ptr %p, float %a, float %b, float %c, float %d) {
  %ab = fadd float %a, %b
  %left = fadd float %ab, %c
  %all = fadd float %left, %d
  %old = atomicrmw fadd ptr %p, float %all monotonic
  %bc = fadd float %b, %c
  %right = fadd float %a, %bc
  %g = bitcast float %old to i32
  %plus = icmp eq i32 %g, 0
  %sum = select i1 %plus, float %right, float %left
  %r = fadd float %old, %sum
  ret float %r
}
