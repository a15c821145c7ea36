; CLAIM: Under ftz the target may flush, and return what it reads back.
; ARGS: --allow ftz --assume 'mem > 0 and a > 0'
; EXPECT: legal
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
  ret float %y
}

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { "target-cpu"="gfx1201" "denormal-fp-math"="preserve-sign,preserve-sign" }
attributes #2 = { "target-cpu"="gfx1201" "denormal-fp-math"="positive-zero,positive-zero" }
