; CLAIM: Before gfx9 a cast of a vector of shared pointers needs the queue or implicit argument pointer, as a scalar cast does.
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"

define <2 x ptr> @src(<2 x ptr addrspace(3)> %p)  "target-cpu"="gfx803"  {
e:
  %r = addrspacecast <2 x ptr addrspace(3)> %p to <2 x ptr>
  ret <2 x ptr> %r
}
define <2 x ptr> @tgt(<2 x ptr addrspace(3)> %p) "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" "target-cpu"="gfx803"  {
e:
  %r = addrspacecast <2 x ptr addrspace(3)> %p to <2 x ptr>
  ret <2 x ptr> %r
}
