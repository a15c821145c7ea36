; CLAIM: gfx10.1 may ignore the offset of a flat access.
; ARGS: flat-offset-gfx1010.s
; EXPECT: unsupported

; CLAIM: The nearest right code.
; ARGS: flat-offset-gfx1010-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr %p)  {
e:
%g = getelementptr inbounds i8, ptr %p, i64 8
%x = load i32, ptr %g
ret i32 %x
}
