; CLAIM: atom.add.noftz.f16 with a register operand is the half fadd.
; ARGS: half-native.ptx
; EXPECT: legal

; CLAIM: Before sm_70, a CAS loop on the surrounding word does the same.
; ARGS: half-cas-loop.ptx
; EXPECT: legal

; CLAIM: atom.add.noftz.f16 takes no immediate operand.
; ARGS: half-immediate.ptx
; EXPECT: invalid

; CLAIM: atom.add.noftz.f16 needs sm_70.
; ARGS: half-old-sm.ptx
; EXPECT: invalid

; CLAIM: atom.add.noftz.f16 needs PTX 6.3.
; ARGS: half-old-isa.ptx
; EXPECT: invalid

target triple = "nvptx64-nvidia-cuda"

define half @add_one(ptr %p) {
  %old = atomicrmw fadd ptr %p, half 1.0 syncscope("device") monotonic
  ret half %old
}
