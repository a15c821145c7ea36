; https://github.com/llvm/llvm-project/pull/89468
; https://github.com/llvm/llvm-project/pull/96443
; AMDGPU machine code is not read, so a loop spells out an add that flushes its inputs and its result.

; CLAIM: An add that flushes is wrong for an RMW that does not waive the denormal mode.
; ARGS: --opt-in amdgpu.ignore.denormal.mode=ftz
; EXPECT: src_unmarked=illegal

; CLAIM: It is right for one that does.
; ARGS: --opt-in amdgpu.ignore.denormal.mode=ftz
; EXPECT: src_marked=legal

define float @src_unmarked(ptr %p, float %v) {
  %old = atomicrmw fadd ptr %p, float %v monotonic
  ret float %old
}

define float @tgt_unmarked(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %a.tiny = call i1 @llvm.is.fpclass.f32(float %seen, i32 144)
  %a.zero = call float @llvm.copysign.f32(float 0.0, float %seen)
  %a = select i1 %a.tiny, float %a.zero, float %seen
  %b.tiny = call i1 @llvm.is.fpclass.f32(float %v, i32 144)
  %b.zero = call float @llvm.copysign.f32(float 0.0, float %v)
  %b = select i1 %b.tiny, float %b.zero, float %v
  %sum = fadd float %a, %b
  %new.tiny = call i1 @llvm.is.fpclass.f32(float %sum, i32 144)
  %new.zero = call float @llvm.copysign.f32(float 0.0, float %sum)
  %new = select i1 %new.tiny, float %new.zero, float %sum
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

define float @src_marked(ptr %p, float %v) {
  %old = atomicrmw fadd ptr %p, float %v monotonic, !amdgpu.ignore.denormal.mode !0
  ret float %old
}

define float @tgt_marked(ptr %p, float %v) {
entry:
  %guess = load atomic i32, ptr %p monotonic, align 4
  br label %loop
loop:
  %expected = phi i32 [ %guess, %entry ], [ %found, %loop ]
  %seen = bitcast i32 %expected to float
  %a.tiny = call i1 @llvm.is.fpclass.f32(float %seen, i32 144)
  %a.zero = call float @llvm.copysign.f32(float 0.0, float %seen)
  %a = select i1 %a.tiny, float %a.zero, float %seen
  %b.tiny = call i1 @llvm.is.fpclass.f32(float %v, i32 144)
  %b.zero = call float @llvm.copysign.f32(float 0.0, float %v)
  %b = select i1 %b.tiny, float %b.zero, float %v
  %sum = fadd float %a, %b
  %new.tiny = call i1 @llvm.is.fpclass.f32(float %sum, i32 144)
  %new.zero = call float @llvm.copysign.f32(float 0.0, float %sum)
  %new = select i1 %new.tiny, float %new.zero, float %sum
  %desired = bitcast float %new to i32
  %pair = cmpxchg ptr %p, i32 %expected, i32 %desired monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %loop
done:
  ret float %seen
}

!0 = !{}
