; CLAIM: mem('p') is about what %p points to, even beside a global @p.
; ARGS: --assume "mem('p') == 0"
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define i32 @src(ptr addrspace(1) inreg %p, i32 %a, i32 inreg %k) #0 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret i32 zeroinitializer
go:
  %y = atomicrmw add ptr addrspace(1) @p, i32 %a monotonic
  %x = atomicrmw add ptr addrspace(1) %p, i32 %a monotonic
  ret i32 %y
}
define i32 @tgt(ptr addrspace(1) inreg %p, i32 %a, i32 inreg %k) #0 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret i32 zeroinitializer
go:
  %y = atomicrmw add ptr addrspace(1) @p, i32 %a monotonic
  %x = atomicrmw add ptr addrspace(1) %p, i32 %a monotonic
  ret i32 0
}
@p = addrspace(1) global i32 0

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { "target-cpu"="gfx1201" "denormal-fp-math"="preserve-sign,preserve-sign" }
attributes #2 = { "target-cpu"="gfx1201" "denormal-fp-math"="positive-zero,positive-zero" }
