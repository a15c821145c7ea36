; CLAIM: Multiples of 1/4 are exact up to 2^22.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --assume 'isinteger(mem * 4) and isinteger(v * 4) and abs(mem) <= 2**22 - 6400 and abs(v) <= 100'
; EXPECT: legal

; CLAIM: A little more room for memory admits an input that fails, though only with every lane active.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=dpp>' --mcpu gfx906 --assume 'isinteger(mem) and isinteger(v) and 0 <= mem <= 2**24 - 62 * 1001 + 1 and 0 <= v <= 1001'
; EXPECT: illegal

; CLAIM: A launch of 256 work-items that add small integers to zero stays exact.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=iterative>' --mcpu gfx1201 --items 256 --assume 'mem == 0 and isinteger(v) and abs(v) <= 1000'
; EXPECT: legal

; CLAIM: What is safe for one wave is not safe for eight.
; ARGS: --passes 'amdgpu-atomic-optimizer<strategy=iterative>' --mcpu gfx1201 --items 256 --assume 'isinteger(mem) and 0 <= mem <= 2**24 - 32 and v == 1'
; EXPECT: illegal

target triple = "amdgcn-amd-amdhsa"

define float @merged(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
