; CLAIM: For one k the loop waits for a NaN, so it never ends.
; ARGS: --allow nnan
; EXPECT: illegal
define void @src(ptr %p, float %v, i32 %k) {
  %r = atomicrmw fadd ptr %p, float %v monotonic
  ret void
}
define void @tgt(ptr %p, float %v, i32 %k) {
entry:
  %h = mul i32 %k, 506832829
  %hit = icmp eq i32 %h, 305419896
  %s = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %g = phi i32 [ %s, %entry ], [ %seen, %loop ]
  %e = select i1 %hit, i32 2143289344, i32 %g
  %old = bitcast i32 %e to float
  %new = fadd float %old, %v
  %n = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %e, i32 %n monotonic monotonic
  %seen = extractvalue {i32, i1} %pair, 0
  %ok = extractvalue {i32, i1} %pair, 1
  br i1 %ok, label %out, label %loop
out:
  ret void
}
