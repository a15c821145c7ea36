; https://github.com/jax-ml/jax/pull/26604

; CLAIM: Through integer atomics a positive NaN wins, so they are not fmax.
; ARGS: --assume 'mem == 1 and bits(v) == 0x7fc00000'
; EXPECT: src_fmax=illegal

; CLAIM: A negative NaN loses, so they are not fmaximum either.
; ARGS: --assume 'mem == 1 and bits(v) == 0xffc00000'
; EXPECT: src_fmaximum=illegal

; CLAIM: On numbers they are both.
; ARGS: --assume 'not isnan(mem) and not isnan(v)'
; EXPECT: legal

define float @src_fmax(ptr %p, float %v) {
  %old = atomicrmw fmax ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_fmax(ptr %p, float %v) {
entry:
  %bits = bitcast float %v to i32
  %positive = icmp sge i32 %bits, 0
  br i1 %positive, label %up, label %down
up:
  %a = atomicrmw max ptr %p, i32 %bits monotonic
  br label %done
down:
  %b = atomicrmw umin ptr %p, i32 %bits monotonic
  br label %done
done:
  %was = phi i32 [ %a, %up ], [ %b, %down ]
  %old = bitcast i32 %was to float
  ret float %old
}

define float @src_fmaximum(ptr %p, float %v) {
  %old = atomicrmw fmaximum ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_fmaximum(ptr %p, float %v) {
entry:
  %bits = bitcast float %v to i32
  %positive = icmp sge i32 %bits, 0
  br i1 %positive, label %up, label %down
up:
  %a = atomicrmw max ptr %p, i32 %bits monotonic
  br label %done
down:
  %b = atomicrmw umin ptr %p, i32 %bits monotonic
  br label %done
done:
  %was = phi i32 [ %a, %up ], [ %b, %down ]
  %old = bitcast i32 %was to float
  ret float %old
}
