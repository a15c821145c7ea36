; https://github.com/triton-lang/triton/issues/6376

; CLAIM: -0.0 passes the test v >= 0, and as a signed integer it loses to every negative float.
; ARGS: --assume 'not isnan(mem) and not isnan(v)'
; EXPECT: src_faulty=illegal

; CLAIM: A test of the sign bit sends it the right way.
; ARGS: --assume 'not isnan(mem) and not isnan(v)'
; EXPECT: src_fixed=legal

define float @src_faulty(ptr %p, float %v) {
  %old = atomicrmw fmax ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_faulty(ptr %p, float %v) {
entry:
  %bits = bitcast float %v to i32
  %positive = fcmp oge float %v, 0.0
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

define float @src_fixed(ptr %p, float %v) {
  %old = atomicrmw fmax ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_fixed(ptr %p, float %v) {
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
