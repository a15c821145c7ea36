; CLAIM: Subnormal constants that must be flushed do not add up to a normal one.
; ARGS: --allow reassoc
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #1 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret void
go:
  %x = atomicrmw fadd ptr addrspace(1) %p, float 0x3800000000000000 monotonic
  %y = atomicrmw fadd ptr addrspace(1) %p, float 0x3800000000000000 monotonic
  ret void
}
define void @tgt(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #1 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret void
go:
  %x = atomicrmw fadd ptr addrspace(1) %p, float 0x3810000000000000 monotonic
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { "target-cpu"="gfx1201" "denormal-fp-math"="preserve-sign,preserve-sign" }
attributes #2 = { "target-cpu"="gfx1201" "denormal-fp-math"="positive-zero,positive-zero" }
