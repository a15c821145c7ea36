	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.text
	.globl f
	.type f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_add_i16 v0, v0, v1 op_sel:[0,0,0]
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size f, .Lfunc_end0-f
	.amdgpu_metadata
---
amdhsa.kernels:  []
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
