; CLAIM: A float constant in `v_cndmask_b16` is not a half.
; ARGS: float-constant-in-cndmask.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: float-constant-in-cndmask-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define half @f(half %a,i32 %b)  {
%c=icmp eq i32 %b,0
%r=select i1 %c,half 1.0,half %a
ret half %r
}
