; CLAIM: The source's lanes read one value together, and the target's may each read another.
; ARGS: --lanes 2
; EXPECT: unknown
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) inreg %p, ptr addrspace(1) %q) #0 {
entry:
  %x = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %f = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %d = sub i32 %x, %f
  %h = mul i32 %d, 1664525
  %e = icmp eq i32 %h, 1013904223
  %l = icmp eq i32 %id, 17
  %k = and i1 %e, %l
  %z = zext i1 %k to i32
  %r = add i32 %x, %z
  store i32 %x, ptr addrspace(1) %q
  ret i32 %r
}

define i32 @tgt(ptr addrspace(1) inreg %p, ptr addrspace(1) %q) #0 {
entry:
  %x = atomicrmw or ptr addrspace(1) %p, i32 0 monotonic
  store i32 %x, ptr addrspace(1) %q
  ret i32 %x
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane.i32(i32)
attributes #0 = { "target-cpu"="gfx1100" }
