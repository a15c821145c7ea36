	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.text
	.globl f
	.type f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_cmp_eq_u32_e32 vcc_lo, 0, v1
	v_cndmask_b16 v0.l, v0.l, 1.0, vcc_lo
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size f, .Lfunc_end0-f
	.amdgpu_metadata
---
amdhsa.kernels:  []
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
