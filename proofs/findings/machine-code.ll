; CLAIM: llc folds a reduction of a constant to that constant, which is right only for one active lane.
; ARGS: --function count_lanes --lower amdgcn --mcpu gfx1201
; EXPECT: illegal

; CLAIM: The s_bcnt1 of a uniform reduction overwrites SCC between a compare and its second select.
; ARGS: --function pick --lower amdgcn --mcpu gfx1201
; EXPECT: illegal

; CLAIM: On gfx12 a release does not wait for an earlier scalar load, which may then see the next writer's data.
; ARGS: --function consume --lower amdgcn --mcpu gfx1201
; EXPECT: weakened

; CLAIM: On gfx11 it does wait.
; ARGS: --function consume --lower amdgcn --mcpu gfx1100
; EXPECT: legal

; CLAIM: A store may overtake a scalar load of the same word.
; ARGS: --function overwrite --lower amdgcn --mcpu gfx900
; EXPECT: illegal

; CLAIM: A release does not wait for its own `buffer_wbl2`.
; ARGS: --function release --lower amdgcn --mcpu gfx942
; EXPECT: weakened

; CLAIM: In a loop, an acquire fence does not wait for the load of the iteration before.
; ARGS: --function poll --lower amdgcn --mcpu gfx1201
; EXPECT: weakened

; CLAIM: After an acquire fence, a load goes through the scalar cache, which nothing invalidates.
; ARGS: --function acquire --lower amdgcn --mcpu gfx1201
; EXPECT: unsupported

; CLAIM: With a signalling NaN in LDS, a merged `ds_min` may leave a NaN while the second lane is given a number.
; ARGS: --function least --lower amdgcn --mcpu gfx90a
; EXPECT: illegal

; CLAIM: GlobalISel returns the second element of a `<3 x bfloat>` in place of the third.
; ARGS: --function second --lower amdgcn --mcpu gfx1100 --opt-arg=-global-isel
; EXPECT: illegal

; CLAIM: gfx12's `ds_min_num` never lets a signalling NaN win.
; ARGS: --function least --lower amdgcn --mcpu gfx1201
; EXPECT: legal

; CLAIM: GlobalISel tests the low half of an SGPR for a NaN in place of the high half.
; ARGS: --function halves --lower amdgcn --mcpu gfx1100 --opt-arg=-global-isel
; EXPECT: illegal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @count_lanes(ptr addrspace(1) %out) {
  %lanes = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 1, i32 0)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %lanes, ptr addrspace(1) %own
  ret void
}

define amdgpu_kernel void @pick(ptr addrspace(1) %out, i32 %v, i32 %a, i32 %b) {
  %c = icmp eq i32 %a, 5
  %x = select i1 %c, i32 %v, i32 %b
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %x, i32 0)
  %r = select i1 %c, i32 %sum, i32 %a
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @consume(ptr addrspace(1) %data, ptr addrspace(1) %done, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %data
  %old = atomicrmw xchg ptr addrspace(1) %done, i32 1 syncscope("agent") release
  %sum = add i32 %v, %old
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @overwrite(ptr addrspace(1) %a, i32 %i, i32 %j, ptr addrspace(1) %out) {
  %p = getelementptr i32, ptr addrspace(1) %a, i32 %i
  %q = getelementptr i32, ptr addrspace(1) %a, i32 %j
  %v = load i32, ptr addrspace(1) %p
  store i32 1, ptr addrspace(1) %q
  %square = mul i32 %v, %v
  store i32 %square, ptr addrspace(1) %out
  ret void
}

define void @release(ptr addrspace(1) %flag) {
  store atomic i32 1, ptr addrspace(1) %flag syncscope("agent") release, align 4
  ret void
}

define i32 @poll(ptr addrspace(1) %flag, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  fence syncscope("agent") acquire
  %seen = load atomic i32, ptr addrspace(1) %flag syncscope("agent") monotonic, align 4
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret i32 %seen
}

define amdgpu_kernel void @acquire(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %flag = getelementptr i32, ptr addrspace(1) %data, i32 1
  %seen = atomicrmw xchg ptr addrspace(1) %flag, i32 0 syncscope("agent") monotonic
  fence syncscope("agent") acquire
  %v = load i32, ptr addrspace(1) %data
  %sum = add i32 %v, %seen
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define float @least(ptr addrspace(3) inreg %p, float inreg %v) {
  %old = atomicrmw fmin ptr addrspace(3) %p, float %v monotonic
  ret float %old
}

define <3 x bfloat> @second(<3 x bfloat> %a, <3 x bfloat> %b) {
  ret <3 x bfloat> %b
}

define <2 x half> @halves(<2 x half> inreg %u, <2 x half> %v) {
  %least = call <2 x half> @llvm.minimum.v2f16(<2 x half> %v, <2 x half> %u)
  ret <2 x half> %least
}
