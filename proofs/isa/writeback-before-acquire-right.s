	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_mov_b32 v4, v1
	v_mov_b32 v5, v2
	ds_read_b32 v0, v0
	s_waitcnt lgkmcnt(0)
	buffer_wbl2 sc0 sc1
	s_waitcnt 0
	global_store_dword v[4:5], v0, off sc0 sc1
	s_waitcnt 0
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.text
	.text
	.amdgpu_metadata
---
amdhsa.kernels:  []
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
