; CLAIM: What a lane that is off was left with is not known, and raises no alarm.
; ARGS: readlane-of-lane-that-is-off.s
; EXPECT: unknown

; CLAIM: The nearest right code.
; ARGS: readlane-of-lane-that-is-off-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define i32 @f(i32 %a,i32 %b)  {
%c=icmp eq i32 %a,0
%r=select i1 %c,i32 5,i32 %b
ret i32 %r
}
