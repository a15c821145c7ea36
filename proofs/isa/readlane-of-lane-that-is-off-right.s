	.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
	.text
	.globl f
	.type f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_ff1_i32_b32 s5, exec_lo
	v_cmp_eq_u32_e32 vcc_lo, 0, v0
	s_and_saveexec_b32 s4, vcc_lo
	s_cbranch_execz .L1
	s_ff1_i32_b32 s5, exec_lo
	v_mov_b32_e32 v2, 5
	v_readlane_b32 s6, v2, s5
	v_mov_b32_e32 v1, s6
.L1:
	s_or_b32 exec_lo, exec_lo, s4
	v_mov_b32_e32 v0, v1
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size f, .Lfunc_end0-f
	.amdgpu_metadata
---
amdhsa.kernels:  []
amdhsa.target:   amdgcn-amd-amdhsa--gfx1030
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
