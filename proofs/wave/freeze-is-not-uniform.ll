; CLAIM: Each lane may freeze poison to its own value.
; EXPECT: illegal
target triple = "amdgcn-amd-amdhsa"
define void @src(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
  %r = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
define void @tgt(ptr addrspace(1) inreg %p, i32 %v) "target-cpu"="gfx1201" {
  %u = freeze i32 poison
  %f = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %d = sub i32 %u, %f
  %x = add i32 %v, %d
  %r = atomicrmw add ptr addrspace(1) %p, i32 %x monotonic
  ret void
}
