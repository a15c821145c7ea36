; CLAIM: One lane alone adds as it did.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --lanes 1
; EXPECT: legal

; CLAIM: Two lanes do not.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --lanes 2
; EXPECT: illegal

; CLAIM: From zero, two lanes have just one sum.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --lanes 2 --assume 'bits(mem) == 0'
; EXPECT: legal

; CLAIM: From zero, a scan of three lanes is one of their orders, wherever they are.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx1201 --lanes 3 --assume 'bits(mem) == 0'
; EXPECT: legal

; CLAIM: A scan of four lanes adds two pairs, which no order does.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --lanes 4 --assume 'bits(mem) == 0'
; EXPECT: illegal

; CLAIM: The loop adds in ascending order, so from zero it is legal.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=iterative>' --mcpu gfx1201 --lanes 4 --assume 'bits(mem) == 0'
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define void @merged(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret void
}
