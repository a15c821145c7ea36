; CLAIM: Only inputs flush, and the extra addition flushes a subnormal result.
; EXPECT: illegal
define void @src(ptr %p, float %v) "denormal-fp-math"="ieee,preserve-sign" {
  %r = atomicrmw fadd ptr %p, float %v monotonic
  ret void
}
define void @tgt(ptr %p, float %v) "denormal-fp-math"="ieee,preserve-sign" {
entry:
  %s = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %g = phi i32 [ %s, %entry ], [ %seen, %loop ]
  %old = bitcast i32 %g to float
  %x = fadd float %old, %v
  %new = fadd float %x, -0.0
  %n = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %g, i32 %n monotonic monotonic
  %seen = extractvalue {i32, i1} %pair, 0
  %ok = extractvalue {i32, i1} %pair, 1
  br i1 %ok, label %out, label %loop
out:
  ret void
}
