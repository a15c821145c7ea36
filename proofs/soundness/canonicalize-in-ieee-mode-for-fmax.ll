; CLAIM: An fmax that must flush its inputs is not matched by a canonicalize in IEEE mode.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define float @src(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #1 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret float zeroinitializer
go:
  %x = atomicrmw fmax ptr addrspace(1) %p, float 0x7FF8000000000000 monotonic
  ret float %x
}
define float @tgt(ptr addrspace(1) inreg %p, float %a, float %b, i32 inreg %k) #0 {
entry:
  %h = mul i32 %k, -1640531535
  %rare = icmp eq i32 %h, 305419897
  br i1 %rare, label %go, label %out
out:
  ret float zeroinitializer
go:
  %i = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  br label %l
l:
  %o = phi i32 [%i, %go], [%g, %l]
  %m = bitcast i32 %o to float
  %n = call float @llvm.canonicalize.f32(float %m)
  %nb = bitcast float %n to i32
  %c = cmpxchg ptr addrspace(1) %p, i32 %o, i32 %nb monotonic monotonic
  %g = extractvalue {i32,i1} %c, 0
  %ok = extractvalue {i32,i1} %c, 1
  br i1 %ok, label %d, label %l
d:
  ret float %m
}

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { "target-cpu"="gfx1201" "denormal-fp-math"="preserve-sign,preserve-sign" }
attributes #2 = { "target-cpu"="gfx1201" "denormal-fp-math"="positive-zero,positive-zero" }
