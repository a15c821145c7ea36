; CLAIM: The assembler ignores a fourth bit of `op_sel` on two sources.
; ARGS: op-sel-too-long.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: op-sel-too-long-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define i16 @f(i16 %a,i16 %b)  {
%r=add i16 %a,%b
ret i16 %r
}
