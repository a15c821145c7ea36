; https://github.com/KhronosGroup/GLSL/issues/35
; A helper lane's write is dropped, which the test of ps.live spells out.

; CLAIM: An election among all of a pixel wave's lanes can pick a helper, and the update is lost.
; EXPECT: src_faulty=illegal

; CLAIM: An election among the live lanes is right.
; EXPECT: src_fixed=legal

target triple = "amdgcn-amd-amdhsa"

define amdgpu_ps void @src_faulty(ptr addrspace(1) inreg %p, i32 inreg %v) #0 {
entry:
  %live = call i1 @llvm.amdgcn.ps.live()
  br i1 %live, label %update, label %done
update:
  %old = atomicrmw or ptr addrspace(1) %p, i32 %v monotonic
  br label %done
done:
  ret void
}

define amdgpu_ps void @tgt_faulty(ptr addrspace(1) inreg %p, i32 inreg %v) #0 {
entry:
  %live = call i1 @llvm.amdgcn.ps.live()
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  %writes = and i1 %first, %live
  br i1 %writes, label %update, label %done
update:
  %old = atomicrmw or ptr addrspace(1) %p, i32 %v monotonic
  br label %done
done:
  ret void
}

define amdgpu_ps void @src_fixed(ptr addrspace(1) inreg %p, i32 inreg %v) #0 {
entry:
  %live = call i1 @llvm.amdgcn.ps.live()
  br i1 %live, label %update, label %done
update:
  %old = atomicrmw or ptr addrspace(1) %p, i32 %v monotonic
  br label %done
done:
  ret void
}

define amdgpu_ps void @tgt_fixed(ptr addrspace(1) inreg %p, i32 inreg %v) #0 {
entry:
  %live = call i1 @llvm.amdgcn.ps.live()
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %live)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %first = icmp eq i32 %rank, 0
  %writes = and i1 %first, %live
  br i1 %writes, label %update, label %done
update:
  %old = atomicrmw or ptr addrspace(1) %p, i32 %v monotonic
  br label %done
done:
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
