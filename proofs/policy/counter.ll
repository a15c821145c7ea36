; CLAIM: In wave32, an f32 counter of ones is right from -2^24 to 2^24 - 31.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'isinteger(mem) and -2**24 <= mem <= 2**24 - 31'
; EXPECT: f32=legal f32_used=legal

; CLAIM: One higher, a full wave is wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'mem == 2**24 - 30'
; EXPECT: f32=illegal

; CLAIM: At the next f32 below -2^24, two lanes are wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --lanes 2 --assume 'mem == -2**24 - 2'
; EXPECT: f32=illegal

; CLAIM: In wave64, an f32 counter of ones is right from -2^24 to 2^24 - 63.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx942 --assume 'isinteger(mem) and -2**24 <= mem <= 2**24 - 63'
; EXPECT: f32=legal f32_used=legal

; CLAIM: One higher, a full wave is wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx942 --assume 'mem == 2**24 - 62'
; EXPECT: f32=illegal

; CLAIM: At the next f32 below -2^24, two lanes are wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx942 --lanes 2 --assume 'mem == -2**24 - 2'
; EXPECT: f32=illegal

; CLAIM: In wave32, an f64 counter of ones is right from -2^53 to 2^53 - 31.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'isinteger(mem) and -2**53 <= mem <= 2**53 - 31'
; EXPECT: f64=legal f64_used=legal

; CLAIM: One higher, a full wave is wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --assume 'mem == 2**53 - 30'
; EXPECT: f64=illegal

; CLAIM: At the next f64 below -2^53, two lanes are wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx1201 --lanes 2 --assume 'mem == -2**53 - 2'
; EXPECT: f64=illegal

; CLAIM: In wave64, an f64 counter of ones is right from -2^53 to 2^53 - 63.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx942 --assume 'isinteger(mem) and -2**53 <= mem <= 2**53 - 63'
; EXPECT: f64=legal f64_used=legal

; CLAIM: One higher, a full wave is wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx942 --assume 'mem == 2**53 - 62'
; EXPECT: f64=illegal

; CLAIM: At the next f64 below -2^53, two lanes are wrong.
; ARGS: --passes amdgpu-atomic-optimizer --mcpu gfx942 --lanes 2 --assume 'mem == -2**53 - 2'
; EXPECT: f64=illegal

target triple = "amdgcn-amd-amdhsa"

define void @f32(ptr addrspace(1) inreg %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 monotonic
  ret void
}

define float @f32_used(ptr addrspace(1) inreg %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 monotonic
  ret float %old
}

define void @f64(ptr addrspace(1) inreg %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  ret void
}

define double @f64_used(ptr addrspace(1) inreg %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  ret double %old
}
