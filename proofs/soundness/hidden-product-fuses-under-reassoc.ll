; CLAIM: A product that may fuse with its add through a select is no tree of sums.
; ARGS: --allow reassoc
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #0 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret void
go:
  %x = atomicrmw fadd ptr addrspace(1) %p, float %a monotonic
  %y = atomicrmw fadd ptr addrspace(1) %p, float %a monotonic
  %z = atomicrmw fadd ptr addrspace(1) %p, float %a monotonic
  ret void
}
define void @tgt(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #0 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret void
go:
  %i = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  br label %l
l:
  %o = phi i32 [%i, %go], [%g, %l]
  %m = bitcast i32 %o to float
  %q0 = fmul contract float %a, 3.0
  %q = select i1 %rare, float %q0, float %q0
  %n = fadd contract float %m, %q
  %nb = bitcast float %n to i32
  %c = cmpxchg ptr addrspace(1) %p, i32 %o, i32 %nb monotonic monotonic
  %g = extractvalue {i32,i1} %c, 0
  %ok = extractvalue {i32,i1} %c, 1
  br i1 %ok, label %d, label %l
d:
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { "target-cpu"="gfx1201" "denormal-fp-math"="preserve-sign,preserve-sign" }
attributes #2 = { "target-cpu"="gfx1201" "denormal-fp-math"="positive-zero,positive-zero" }
