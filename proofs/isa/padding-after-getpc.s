	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.globl	f
	.p2align	2
	.type	f,@function
f:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_mov_b32_e32 v0, 0
	s_getpc_b64 s[4:5]
	.p2align 4
	s_add_u32 s4, s4, x@rel32@lo+4
	s_addc_u32 s5, s5, x@rel32@hi+12
	global_load_dword v0, v0, s[4:5]
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.hidden	x
	.type	x,@object
	.section	.bss,"aw",@nobits
	.globl	x
	.p2align	4, 0x0
x:
	.zero	64
	.size	x, 64
	.amdgpu_metadata
---
amdhsa.kernels:  []
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
