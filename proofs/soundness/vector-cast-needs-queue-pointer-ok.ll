; CLAIM: From gfx9 on the cast needs neither pointer.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define <2 x ptr> @src(<2 x ptr addrspace(3)> %p)  "target-cpu"="gfx900"  {
e:
  %r = addrspacecast <2 x ptr addrspace(3)> %p to <2 x ptr>
  ret <2 x ptr> %r
}
define <2 x ptr> @tgt(<2 x ptr addrspace(3)> %p) "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" "target-cpu"="gfx900"  {
e:
  %r = addrspacecast <2 x ptr addrspace(3)> %p to <2 x ptr>
  ret <2 x ptr> %r
}
