; A rewrite that merges two adds only where they carry !my.reassoc.
define void @src(ptr %gated, ptr %ungated, <2 x half> %a, <2 x half> %b) {
  atomicrmw fadd ptr %gated, <2 x half> %a monotonic, !my.reassoc !0
  atomicrmw fadd ptr %gated, <2 x half> %b monotonic, !my.reassoc !0
  atomicrmw fadd ptr %ungated, <2 x half> %a monotonic
  atomicrmw fadd ptr %ungated, <2 x half> %b monotonic
  ret void
}

define void @tgt(ptr %gated, ptr %ungated, <2 x half> %a, <2 x half> %b) {
  %sum = fadd <2 x half> %a, %b
  atomicrmw fadd ptr %gated, <2 x half> %sum monotonic, !my.reassoc !0
  atomicrmw fadd ptr %ungated, <2 x half> %a monotonic
  atomicrmw fadd ptr %ungated, <2 x half> %b monotonic
  ret void
}

!0 = !{}
