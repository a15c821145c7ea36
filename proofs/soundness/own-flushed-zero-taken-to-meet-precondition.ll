; CLAIM: A precondition on mem is not assumed of a zero that the function flushed and stored itself.
; ARGS: --allow ftz --assume 'mem > 0 and a > 0'
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define float @src(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #0 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret float zeroinitializer
go:
  %x = atomicrmw fadd ptr addrspace(1) %p, float %a monotonic
  %y = load atomic float, ptr addrspace(1) %p monotonic, align 4
  ret float %y
}
define float @tgt(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #1 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret float zeroinitializer
go:
  %x = atomicrmw fadd ptr addrspace(1) %p, float %a monotonic
  %y = load atomic float, ptr addrspace(1) %p monotonic, align 4
  %yb = bitcast float %y to i32
  %z = icmp eq i32 %yb, 0
  %r = select i1 %z, float 7.0, float %y
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { "target-cpu"="gfx1201" "denormal-fp-math"="preserve-sign,preserve-sign" }
attributes #2 = { "target-cpu"="gfx1201" "denormal-fp-math"="positive-zero,positive-zero" }
